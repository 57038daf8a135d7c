#include "core/teaching/session/session.h"

#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/help.h"

namespace minikafka {

Result<std::unique_ptr<Session>> Session::open(const SessionOptions& options, const OpenBackend& openBackend)
{
    // The session exists first, because a backend reports events while it opens.
    std::unique_ptr<Session> session(new Session(options));
    auto backend = openBackend(options, session->m_events);
    if (!backend)
        return fail(backend.error());
    session->attach(std::move(*backend));
    return session;
}

void Session::attach(Backend backend)
{
    m_backend = std::move(backend);
    m_clients = std::make_unique<TeachingClients>(cluster(), m_options.clientClock, m_events);
    if (broker())
        m_hosted = std::make_unique<HostedMembers>(ClientContext{cluster(), m_options.clock, m_events},
                                                   m_options.clientClock);
    m_requests = std::make_unique<HttpRequests>(httpTarget(), m_recorder, m_events);
    m_staging = std::make_unique<Staging>(Staging{{cluster(), inspector(), *m_clients}});
    m_facts
        = std::make_unique<Facts>(FactSources{lastKnown(), cluster(), inspector(), *m_clients, m_staging->follower,
                                              m_hosted.get(), kafka(), connection(), cluster().transactionProtocol()});
    sampleMetrics();
}

Session::~Session()
{
    m_recorder = {};
    if (m_clients)
        m_clients->flushProducers();
    if (m_hosted)
        m_hosted->finishWaiting();
    if (m_backend.cluster)
        cluster().finishWaitingRequests(); // While the clients that wait for them still exist.
}

CommandContext Session::context() const
{
    const auto print = [answer = m_answer](std::string_view text) {
        if (const auto printed = answer.lock())
            printed->addText(text);
    };
    return {cluster(), broker(), *m_clients, m_events, *m_staging, print};
}

void Session::run(const Command& command, Origin origin, Reply<void> done)
{
    if (const auto* outside = command.as<command::Request>())
        return m_requests->perform(outside->call, false, onlyOutcome<std::string>(std::move(done)));
    act(command, origin, false, [](const RecordBatches&) {}, std::move(done));
}

void Session::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    if (!isTyped)
        return run(command, Origin::Window, [reply = std::move(reply)](const Result<void>& done) {
            reply(done ? Result<std::string>() : fail(done.error()));
        });
    if (const auto* help = command.as<command::Help>())
        return reply(helpOn(help->subject));
    if (const auto* outside = command.as<command::Request>())
        return m_requests->perform(outside->call, true, std::move(reply));
    if (command.as<command::Ask>())
        return ask(command, std::move(reply));

    const auto printed = std::make_shared<ConsoleAnswer>(command, *m_facts);
    m_answer = printed;
    act(
        command, Origin::Window, true, [printed](const RecordBatches& records) { printed->addRecords(records); },
        [this, printed, reply = std::move(reply)](const Result<void>& outcome) {
            m_answer.reset();
            reply(printed->finish(outcome));
        });
}

void Session::ask(const Command& question, Reply<std::string> reply)
{
    const auto measure = [this, question, reply = std::move(reply)](const Result<void>& ready) {
        const auto reading = ready ? m_facts->measure(question) : fail(ready.error());
        reply(reading ? Result<std::string>(reading->text) : fail(withSuggestion(reading.error(), question, *m_facts)));
    };
    const auto offered = checkOffered(question, cluster());
    if (offered && connection()) // The facts come from lastKnown(), which may be out of date.
        return connection()->refresh(question.topic, measure);
    measure(offered);
}

void Session::act(const Command& command, Origin origin, bool isTyped, ShowRecords show, Reply<void> done)
{
    if (const auto offered = checkOffered(command, cluster()); !offered) {
        if (!isTyped)
            announce({origin, {}, {}, refusalOf(command, offered.error())});
        return done(offered);
    }
    if (m_backend.confirmsResets && isReset(command))
        return proposeReset(command, std::move(done));
    if (const auto* measure = command.as<command::Measure>()) { // The workspace has run it. This only records it.
        m_facts->noteMeasured(*measure);
        m_recorder.record(command);
        return done({});
    }
    if (const auto* request = command.as<command::Replay>()) {
        const auto sent = m_replay.send(*kafka(), request->count);
        if (const auto printed = m_answer.lock(); printed && sent)
            printed->addText(*sent);
        if (sent)
            m_recorder.record(command);
        else if (!isTyped)
            announce({origin, {}, {}, event::Refused{"replay", sent.error().message}});
        return done(sent ? Result<void>{} : fail(sent.error()));
    }
    m_journal.expect(m_options.isWatched ? toText(command) : "", isTyped);
    const auto finish = [this, command, done = std::move(done)](const Result<void>& outcome) {
        m_journal.expect({}, false);
        if (outcome)
            m_recorder.record(command);
        done(outcome);
    };
    runCommand(context(), command, origin, std::move(show), finish);
}

/// Works out what `command` would do, and changes no offset.
void Session::proposeReset(const Command& command, Reply<void> done)
{
    const auto finish = [this, command, done = std::move(done)](Result<ResetPlan> planned) {
        if (!planned) {
            announce({Origin::Window, {command.topic}, {}, refusalOf(command, planned.error())});
            return done(fail(planned.error()));
        }
        m_proposedReset = std::make_shared<const ResetPlan>(std::move(*planned));
        if (const auto printed = m_answer.lock())
            printed->addText("The window asks before it resets a real group");
        done({});
    };
    if (const auto writable = checkWritesAllowed(); !writable)
        return finish(fail(writable.error()));
    planReset(cluster(), command, finish);
}

void Session::confirmReset(const std::shared_ptr<const ResetPlan>& plan)
{
    if (plan != m_proposedReset)
        return; // It is not the latest plan, and may have been made for another cluster.
    const bool hasSeveral = cluster().partitionCount(plan->topic) > 1;
    for (const ResetPlan::Move& move : plan->moves) {
        const Command reset{command::Commit{move.to}, plan->topic, plan->group,
                            hasSeveral ? move.partition : anyPartition};
        runCommand(context(), reset, Origin::Window, {}, [](const Result<void>&) {});
    }
}

void Session::beginStory()
{
    m_journal.clear();
    m_facts->startCounting();
}

void Session::announce(const Event& event)
{
    const bool isOneOfSeveral
        = m_backend.cluster && event.concernsOnePartition() && cluster().partitionCount(event.where.topic) > 1;
    if (!isOneOfSeveral && !connection())
        return distribute(event);
    Event marked = event;
    marked.isOneOfSeveral = isOneOfSeveral;
    marked.hasVisibleFiles = !connection();
    distribute(marked);
}

void Session::distribute(const Event& event)
{
    if (m_backend.traffic && event.as<event::TopicDeleted>())
        m_backend.traffic->forgetTopic(event.where.topic);
    if (m_hosted)
        m_hosted->observe(event);
    if (m_clients)
        m_clients->observe(event);
    if (m_staging)
        m_staging->follower.observe(event);
    if (m_facts)
        m_facts->observe(event);
    if (m_requests)
        m_requests->observe(event);
    if (const auto printed = m_answer.lock())
        printed->observe(event);
    if (m_options.isWatched) {
        m_journal.observe(event);
        m_snapshots.observe(event);
    }
    m_options.listener(event);
}

bool Session::isFollowingRecord() const
{
    return m_staging->follower.isFollowing();
}

void Session::sampleMetrics()
{
    if (m_options.isWatched)
        m_snapshots.sampleMetrics(inspector());
}

Snapshot Session::snapshot(const std::vector<WindowView>& views)
{
    const remote::RemoteState* link = connection() ? &connection()->state() : nullptr;
    Snapshot snapshot = m_snapshots.make({{cluster(), inspector(), *m_clients, m_hosted.get(), m_facts->receipts()},
                                          m_backend.traffic.get(),
                                          link,
                                          cluster().transactionProtocol()},
                                         views);
    snapshot.proposedReset = m_proposedReset;
    snapshot.showRequests = m_staging->requests;
    snapshot.journey = m_staging->follower.journey();
    snapshot.activity = m_journal.takeChanges();
    return snapshot;
}

} // namespace minikafka
