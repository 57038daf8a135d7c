#include "core/runtime/engine.h"

#include "core/teaching/commands/command_text.h"

namespace minikafka {

class Engine::Worker {
public:
    Worker(Engine& engine, const Platform& platform, const WorkspaceOptions& options)
        : m_engine(engine)
        , m_workspace(platform, options, true, [this](const Event&) { changed(); })
        , m_classroom(m_workspace, [this] { changed(); })
    {
        everySecond();
    }
    ~Worker() { m_windowIsBusy = true; } // Closing the workspace causes events, which must not start a timer.

    Workspace& workspace() { return m_workspace; }
    Classroom& classroom() { return m_classroom; }

    void run(const Command& command, bool isCounted)
    {
        m_classroom.perform(command, false, [this, isCounted](const Result<std::string>&) {
            m_commandsDone += isCounted ? 1 : 0;
            changed();
        });
    }

    void enter(const std::string& line)
    {
        const auto parsed = parseCommand(line);
        if (!parsed)
            m_replies.push_back({parsed.error().message, true});
        if (!parsed || !*parsed)
            return;
        m_classroom.perform(**parsed, true, [this](const Result<std::string>& outcome) {
            m_replies.push_back({outcome ? *outcome : outcome.error().message, !outcome});
            changed();
        });
    }

    void setViews(const std::vector<WindowView>& views)
    {
        const bool isOtherTopic = !std::ranges::equal(
            views, m_views, [](const WindowView& a, const WindowView& b) { return a.view.topic == b.view.topic; });
        m_views = views;
        if (isOtherTopic)
            noticeEdits();
    }

    void serve(const std::function<void(Worker&)>& job)
    {
        job(*this);
        ++m_requestsDone;
        changed();
    }

    void changed()
    {
        if (!std::exchange(m_hasChanges, true))
            schedule();
    }

    void windowIsReady()
    {
        m_windowIsBusy = false;
        if (m_hasChanges)
            schedule();
    }

private:
    void schedule()
    {
        if (m_windowIsBusy)
            return;
        Clock& clock = m_workspace.clock();
        m_frameTimer = clock.after(std::max(m_nextFrame - clock.uptime(), Milliseconds(0)), [this] { publish(); });
    }

    void publish()
    {
        const Milliseconds started = m_workspace.clock().uptime();
        Snapshot snapshot = m_classroom.snapshot(m_views);
        snapshot.replies = std::exchange(m_replies, {});
        snapshot.commandsDone = m_commandsDone;

        // Snapshots may take at most a fifth of the executor's time. The rest is for the clients.
        constexpr Milliseconds frame{16};
        m_nextFrame = started + std::max(frame, 5 * (m_workspace.clock().uptime() - started));
        m_hasChanges = std::ranges::any_of(snapshot.views,
                                           [](const ViewSnapshot& it) { return it.topic && !it.topic->isComplete; });
        m_windowIsBusy = true;
        const auto deliver = std::bind_front(&Engine::deliver, &m_engine,
                                             std::make_shared<const Snapshot>(std::move(snapshot)), m_requestsDone);
        m_workspace.platform().whenWritesAreKept([&mailbox = m_engine.m_snapshots, deliver] { mailbox.post(deliver); });
    }

    void noticeEdits()
    {
        if (Session* session = m_classroom.sessionOnStage()) {
            for (const WindowView& it : m_views)
                session->inspector().noticeOutsideChanges(it.view.topic);
        }
    }

    void everySecond()
    {
        noticeEdits();
        if (Session* session = m_workspace.session())
            session->sampleMetrics();
        // Rates fall, charts move on, locks count down and open transactions grow older, even if nothing happens.
        const Session* onStage = m_classroom.sessionOnStage();
        const TransactionProtocol* transactions = onStage ? onStage->cluster().transactionProtocol() : nullptr;
        const auto showsTime = [&](const WindowView& it) {
            return it.map || it.showsMetrics || it.pipeline
                   || (onStage && !onStage->cluster().shareGroupsOn(it.view.topic).empty());
        };
        if (std::ranges::any_of(m_views, showsTime)
            || (transactions && !transactions->unfinishedTransactions().empty()))
            changed();
        m_secondTimer = m_workspace.clock().after(Milliseconds(1000), [this] { everySecond(); });
    }

    Engine& m_engine;
    std::vector<WindowView> m_views = {WindowView{}};
    std::uint64_t m_commandsDone = 0;
    std::uint64_t m_requestsDone = 0;
    bool m_hasChanges = false;
    bool m_windowIsBusy = false;
    Milliseconds m_nextFrame{0};
    std::vector<ConsoleReply> m_replies;
    Workspace m_workspace;
    Classroom m_classroom;
    Timer m_frameTimer;
    Timer m_secondTimer;
};

Engine::Engine(const Platform& platform, const WorkspaceOptions& options)
    : m_features(platform.features)
    , m_executor(platform.makeExecutor())
{
    m_executor->post([this, platform, options] { m_worker = std::make_unique<Worker>(*this, platform, options); });
}

Engine::~Engine()
{
    m_executor->post([this] { m_worker.reset(); });
    m_executor.reset();
}

void Engine::openFolder(const Path& folder, std::vector<Command> welcome)
{
    request([folder, welcome = std::move(welcome)](Worker& worker) {
        worker.classroom().leave();
        Workspace& workspace = worker.workspace();
        const int before = workspace.folderState().successes;
        std::ignore = workspace.openFolder(folder); // The next snapshot holds the outcome.
        if (workspace.folderState().successes != before && workspace.session()->dataFolder()->isNew()) {
            for (const Command& command : welcome)
                worker.run(command, false);
        }
    });
}

void Engine::connectTo(remote::RemoteOptions options)
{
    request([options = std::move(options)](Worker& worker) {
        const auto connected = worker.workspace().connectTo(options);
        if (connected)
            worker.classroom().leave();
        worker.classroom().report(connected);
    });
}

void Engine::allowWrites(bool allows)
{
    request([allows](Worker& worker) {
        if (Session* session = worker.workspace().session(); session && session->connection())
            session->connection()->allowWrites(allows);
    });
}

void Engine::usePorts(std::function<void(Ports&)> job)
{
    request([job = std::move(job)](Worker& worker) {
        if (Ports* ports = worker.workspace().ports())
            job(*ports);
        else
            worker.classroom().report(needsDesktop("A network port"));
    });
}

std::uint64_t Engine::run(Command command)
{
    request([command = std::move(command)](Worker& worker) { worker.run(command, true); });
    return ++m_commandsSent;
}

void Engine::enter(std::string line)
{
    request([line = std::move(line)](Worker& worker) { worker.enter(line); });
}

void Engine::inClassroom(std::function<Result<void>(Classroom&)> job)
{
    request([job = std::move(job)](Worker& worker) { worker.classroom().report(job(worker.classroom())); });
}

void Engine::setViews(const std::vector<WindowView>& views)
{
    if (std::exchange(m_views, views) != views)
        request([views](Worker& worker) { worker.setViews(views); });
}

void Engine::request(std::function<void(Worker&)> job)
{
    ++m_requestsSent;
    m_executor->post([this, job = std::move(job)] { m_worker->serve(job); });
}

void Engine::deliver(const SnapshotPtr& snapshot, std::uint64_t requestsDone)
{
    m_requestsShown = requestsDone;
    Q_EMIT snapshotArrived(snapshot);
    m_executor->post([this] { m_worker->windowIsReady(); });
}

} // namespace minikafka
