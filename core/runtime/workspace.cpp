#include "core/runtime/workspace.h"

#include "core/adapters/http/router.h"
#include "core/base/text/text.h"
#include "core/kafka/broker/own_files.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/lab/lab_folder.h"

namespace minikafka {
namespace {

constexpr std::string_view sandboxPrefix = "/lesson";

bool isForSandbox(std::string_view target)
{
    return equalsIgnoringCase(target.substr(0, target.find_first_of("/? ", 1)), sandboxPrefix);
}

} // namespace

Workspace::Workspace(WorkspaceOptions options, bool isWatched, EventSink listener)
    : m_options(std::move(options))
    , m_isWatched(isWatched)
    , m_listener(std::move(listener))
    , m_kafkaPort(
          m_clock, m_options.kafka, [this] { return folderSession(); },
          [this] {
              if (m_recording)
                  m_recording->noteKafkaClient();
              if (m_hooks.requestArrived)
                  m_hooks.requestArrived();
          })
    , m_share(
          m_clock, m_options.share, [this] { return m_server.get(); }, [this] { return m_session.get(); },
          [this] { noteChange(); })
    , m_transfers(m_clock, [this] { noteChange(); })
    , m_time(
          m_clock,
          [this] {
              if (folderSession())
                  m_session->broker().finishPendingWrites();
          },
          [this] {
              if (m_hooks.timeChanged)
                  m_hooks.timeChanged();
          })
    , m_lab([this] {
        if (m_hooks.labChanged)
            m_hooks.labChanged();
    })
{
}

Workspace::~Workspace()
{
    m_hooks = {};
    m_transfers.close();
    m_scriptPort.reset();
    m_kafkaPort.stop();
    m_session.reset(); // Before the port closes, so that waiting clients get their answers.
}

Result<void> Workspace::openFolder(const Path& folder)
{
    ++m_folderState.attempts;
    m_folderState.problem.clear();
    if (folderSession()) {
        const auto wanted = m_disk.state(folder / "@cluster" / "lock");
        const auto held = m_disk.state(m_session->broker().folder().path() / "@cluster" / "lock");
        if (wanted && held && *wanted == *held)
            return {}; // It is open already, perhaps by another path, and we would only collide with our own lock.
    }

    if ((holdsPlainTopic(m_disk, folder) || holdsTopicSettings(m_disk, folder)) && !m_disk.state(folder / "@cluster")) {
        m_folderState.problem = folder.string() + " is one topic's folder. The data folder is the one that holds it.";
        return fail(ErrorCode::InvalidArgument, m_folderState.problem);
    }
    auto recording = m_isWatched ? std::make_unique<Recording>() : nullptr;
    BrokerOptions broker{folder, m_options.durability, m_options.holder};
    broker.replication.pace = m_isWatched ? ReplicationSettings::watchablePace : Milliseconds(0);
    auto session = Session::open(m_disk, m_clock, m_time.clock(), broker, m_isWatched,
                                 [this, recorded = recording.get()](const Event& event) {
                                     if (recorded)
                                         recorded->observe(event);
                                     observe(event);
                                 });
    if (!session) {
        m_folderState.problem = session.error().message;
        return fail(session.error());
    }
    adopt(std::move(*session), std::move(recording));
    lab::LabFolder::removeLeftover(folder);
    m_folderState.path = folder.string();
    ++m_folderState.successes;
    return {};
}

Result<void> Workspace::connectTo(const remote::RemoteOptions& options)
{
    auto session = Session::connect(m_clock, m_time.clock(), options, m_isWatched,
                                    [this](const Event& event) { observe(event); });
    if (!session)
        return fail(session.error());
    m_share.stop(); // Whoever was let in to a data folder was not let in to this.
    m_kafkaPort.stop();
    adopt(std::move(*session), nullptr);
    m_folderState = {{}, {}, m_folderState.attempts + 1, m_folderState.successes + 1};
    return {};
}

void Workspace::observe(const Event& event)
{
    if (!event.as<event::Spoke>() && !event.as<event::Surveyed>())
        m_time.noteEvent();
    m_kafkaPort.observe(event);
    m_topicIds.observe(event);
    if (http::Guests* guests = m_share.guests(); guests && m_session)
        guests->observe(event, m_session->cluster().replicaCount(event.where.topic));
    m_listener(event);
}

void Workspace::adopt(std::unique_ptr<Session> session, std::unique_ptr<Recording> recording)
{
    m_scriptPort.reset();
    m_kafkaPort.leaveFolder();
    m_topicIds.clear();
    if (m_session && m_session->remote())
        m_share.stop(); // Whoever was let in to a few topics of a cluster was not let in to a whole data folder.
    if (m_share.guests())
        m_share.guests()->forgetUsage();
    m_session.reset(); // First, since its last answers may ask for the session.
    m_session = std::move(session);
    m_recording = std::move(recording);
    if (m_recording) {
        m_recording->start(m_time.clock().uptime());
        m_session->setRecorder(
            [this](const Command& command) { return m_recording->add(command, m_time.clock().uptime()); });
    }
    if (m_session->remote() || !m_session->broker().folder().checkWritable())
        return;
    m_scriptPort = ScriptPort::open(m_disk, m_clock, m_session->broker().folder().path(),
                                    [this](const Command& command, Reply<std::string> reply) {
                                        if (m_hooks.requestArrived)
                                            m_hooks.requestArrived();
                                        perform(command, true, std::move(reply));
                                    });
}

void Workspace::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    if (command.as<command::StopMeasuring>())
        return reply(m_lab.cancel() ? "Cancelling" : "Nothing is being measured");
    if (const auto* request = command.as<command::Measure>()) {
        return measure(*request, [this, command, reply = std::move(reply)](const Result<std::string>& found) {
            if (found)
                m_session->run(command, Origin::Window, [](const Result<void>&) {});
            reply(found);
        });
    }
    if (const auto* share = command.as<command::Share>())
        return reply(m_share.perform(*share));
    if (!m_session)
        return reply(fail(ErrorCode::Unavailable, "No data folder is open."));
    if (command.as<command::Import>() && m_recording)
        m_recording->noteLeftOut(toText(command));
    if (command.isTransfer())
        return m_transfers.perform(*m_session, command, std::move(reply));
    if (const auto* time = command.as<command::Time>())
        return reply(m_time.move(*time));
    if (const auto* wait = command.as<command::Wait>())
        return m_time.wait(wait->duration, m_session->clients().producingRate(), std::move(reply));

    const auto finish = [this, reply = std::move(reply)](const Result<std::string>& outcome) {
        m_time.catchUp();
        reply(outcome);
    };
    m_session->perform(command, isTyped, finish);
}

void Workspace::measure(const command::Measure& request, Reply<std::string> reply)
{
    if (m_session && m_session->remote())
        return reply(
            fail(ErrorCode::Unavailable, "The speed lab works in a data folder. Disconnect from the cluster first."));
    m_lab.measure(m_folderState.path, request, std::move(reply));
}

Result<std::string> Workspace::script()
{
    if (!m_recording)
        return fail(ErrorCode::Unavailable,
                    m_session ? "What is done on a real cluster is not recorded." : "No data folder is open.");
    return m_recording->script(m_session->broker(), m_time.clock().uptime());
}

void Workspace::noteChange() const
{
    if (m_hooks.changed)
        m_hooks.changed();
}

void Workspace::serve(const http::Request& request, http::Respond respond)
{
    const bool isFromNetwork = !request.guestAddress.empty();
    if (!m_share.guests() && isFromNetwork)
        return respond(http::errorResponse(403, "Sharing is off."));
    if (!m_share.guests() || (isFromNetwork && http::isForAnybody(request)))
        return serveAdmitted(request, std::move(respond));

    http::Request shared = request;
    shared.guests = m_share.guests();
    if (!isFromNetwork)
        return serveAdmitted(shared, std::move(respond));
    shared.guests->receive(shared, std::move(respond), [this](const http::Request& admitted, http::Respond answer) {
        serveAdmitted(admitted, std::move(answer));
    });
}

void Workspace::serveAdmitted(const http::Request& request, http::Respond respond)
{
    if (isForSandbox(request.target)) {
        if (!request.guestAddress.empty())
            return respond(http::errorResponse(
                403, "The lesson sandbox stays with the teacher's machine. Leave /lesson out of the path."));
        if (!m_hooks.serveSandbox)
            return respond(
                http::errorResponse(404, "Paths under /lesson lead to a sandbox, and only the window has one."));
        const std::string host = concat(request.host, sandboxPrefix);
        http::Request inner = request;
        inner.target.remove_prefix(sandboxPrefix.size());
        inner.host = host;
        inner.topicIds = nullptr; // Those are the ids of the workspace's topics.
        return m_hooks.serveSandbox(inner, std::move(respond));
    }
    if (m_hooks.requestArrived && !http::onlyLooks(request))
        m_hooks.requestArrived();
    if (m_session)
        m_session->serve(request, std::move(respond));
    else
        respond(http::errorResponse(503, "No data folder is open. " + m_folderState.problem));
}

Result<void> Workspace::startHttp(int port)
{
    if (m_server && m_server->port() == port)
        return {};
    http::ServerHandlers handlers;
    handlers.serve = [this](http::Request request, http::Respond respond) {
        request.topicIds = &m_topicIds;
        serve(request, std::move(respond));
    };
    handlers.refused = [this](const std::string& request, std::string cause) {
        const Event refusal{Origin::Http, {}, {}, event::Refused{request, std::move(cause)}};
        if (m_hooks.sandboxRefused && isForSandbox(std::string_view(request).substr(request.find(' ') + 1)))
            m_hooks.sandboxRefused(refusal);
        else if (m_session)
            m_session->announce(refusal);
    };

    auto server = http::Server::listen(port, std::move(handlers), m_options.server);
    const int attempts = m_httpState.attempts + 1;
    if (!server) {
        m_httpState = {m_server != nullptr, m_server ? m_server->port() : port, server.error().message,
                       http::Server::freePortAfter(port), attempts};
        return fail(server.error());
    }
    m_server = std::move(*server);
    m_httpState = {true, m_server->port(), {}, 0, attempts};
    m_share.followServer();
    return {};
}

void Workspace::stopHttp()
{
    m_share.stop();
    m_server.reset();
    m_httpState = {false, m_httpState.port, {}, 0, m_httpState.attempts + 1};
}

} // namespace minikafka
