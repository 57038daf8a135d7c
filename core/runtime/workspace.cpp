#include "core/runtime/workspace.h"

#include "core/adapters/http/join_code.h"
#include "core/kafka/topics/own_files.h"
#include "core/runtime/class_votes.h"
#include "core/teaching/commands/command_text.h"

#include <QRandomGenerator>

namespace minikafka {

Workspace::Workspace(Platform platform, WorkspaceOptions options, bool isWatched, EventSink listener)
    : m_platform(std::move(platform))
    , m_options(std::move(options))
    , m_isWatched(isWatched)
    , m_listener(std::move(listener))
    , m_time(
          m_clock,
          [this] {
              if (Broker* broker = m_session ? m_session->broker() : nullptr)
                  broker->finishPendingWrites();
          },
          [this] { m_hooks.changed(); })
    , m_votes({.makeId = [] { return http::randomLetters(8, [] { return QRandomGenerator::system()->generate(); }); },
               .store = [this](const std::vector<VoteRecord>& records) { return storeVotes(session(), records); },
               .changed = [this] { m_hooks.changed(); }})
{
    if (m_platform.makePorts)
        m_ports = m_platform.makePorts(*this);
    if (m_platform.makeLab)
        m_lab = m_platform.makeLab([this] { m_hooks.changed(); });
}

Workspace::~Workspace()
{
    m_hooks = {};
    m_transfers.close();
    closeSession(nullptr); // Before the HTTP port closes, so that waiting clients get their answers.
}

Result<void> Workspace::openFolder(const Path& folder)
{
    ++m_folderState.attempts;
    m_folderState.problem.clear();
    if (const DataFolder* current = m_session ? m_session->dataFolder() : nullptr) {
        const auto wanted = disk().state(folder / "@cluster" / "lock");
        const auto held = disk().state(current->path() / "@cluster" / "lock");
        if (wanted && held && *wanted == *held)
            return {}; // It is open already, perhaps by another path. Opening it again would fail on our own lock.
    }

    if ((holdsPlainTopic(disk(), folder) || holdsTopicSettings(disk(), folder)) && !disk().state(folder / "@cluster")) {
        m_folderState.problem = folder.string() + " is one topic's folder. The data folder is the one that holds it.";
        return refuse(m_folderState.problem);
    }
    BrokerOptions broker{folder, m_options.durability, m_options.holder};
    broker.settings.pace = m_isWatched ? BrokerSettings::watchablePace : Milliseconds(0);
    broker.readsInSlices = m_options.readsInSlices;
    if (auto opened = open(dataFolderBackend(disk(), broker), m_isWatched); !opened) {
        m_folderState.problem = opened.error().message;
        return opened;
    }
    if (m_lab)
        m_lab->removeLeftovers(folder);
    m_folderState.path = folder.string();
    ++m_folderState.successes;
    return {};
}

Result<void> Workspace::connectTo(const remote::RemoteOptions& options)
{
    if (!m_platform.realClusterBackend)
        return needsDesktop("A connection to a real cluster");
    auto opened = open(m_platform.realClusterBackend(options), false);
    if (opened)
        m_folderState = {{}, {}, m_folderState.attempts + 1, m_folderState.successes + 1};
    return opened;
}

Result<void> Workspace::open(const OpenBackend& backend, bool isRecorded)
{
    auto recording = isRecorded ? std::make_unique<Recording>(m_time.clock()) : nullptr;
    const auto listener = [this, recorded = recording.get()](const Event& event) {
        if (recorded)
            recorded->observe(event);
        if (!event.as<event::Spoke>() && !event.as<event::Surveyed>())
            m_time.noteEvent();
        if (m_ports) {
            m_ports->kafka->observe(event);
            m_ports->http->observe(event);
        }
        m_listener(event);
    };
    auto session = Session::open({m_clock, m_isWatched, listener, m_time.clock()}, backend);
    if (!session)
        return fail(session.error());

    // A separate step, so that the old session's last answers do not find the new session.
    closeSession(session->get());
    m_session = std::move(*session);
    m_recording = std::move(recording);
    m_classWork.useFolder(m_session->dataFolder());
    if (m_recording)
        m_session->setRecorder(std::bind_front(&Recording::add, m_recording.get()));
    if (m_platform.openScriptPort)
        m_scriptPort = m_platform.openScriptPort(*this);
    return {};
}

void Workspace::closeSession(const Session* next)
{
    m_votes.clear(); // The votes belong in the folder in which they were cast.
    m_scriptPort.reset();
    if (m_ports) {
        m_ports->kafka->sessionWillClose(next);
        m_ports->http->sessionWillClose(next);
    }
    m_session.reset();
}

void Workspace::noteKafkaRequest()
{
    if (m_recording)
        m_recording->noteKafkaClient();
}

bool Workspace::isReading(std::string_view topic) const
{
    const Broker* broker = m_session ? m_session->broker() : nullptr;
    return broker && !broker->context().topicsBeingRead.empty()
           && (topic.empty() || broker->context().topicsBeingRead.contains(topic));
}

bool Workspace::holdBack(const Command& command, bool isTyped, const Reply<std::string>& reply)
{
    if (Broker* broker = m_options.readsInSlices && !command.topic.empty() ? m_session->broker() : nullptr)
        std::ignore = broker->logs().find(command.topic); // This notices an edit by hand.
    if (!isReading(command.topic)
        && std::ranges::count(m_held, command.topic, &decltype(m_held)::value_type::first) == 0)
        return false;
    m_held.emplace_back(command.topic, [=, this, session = m_session->lifetime()] {
        if (session.expired())
            reply(fail(ErrorCode::Unavailable, "Its data folder has closed."));
        else
            perform(command, isTyped, reply);
    });
    if (!m_heldTimer.isPending())
        m_heldTimer = m_clock.after(Milliseconds(20), [this] {
            m_heldTimer = {};
            for (const auto& [topic, run] : std::exchange(m_held, {}))
                run();
        });
    return true;
}

void Workspace::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    const Target target = command.target();
    if (!m_session && target != Target::Lab && !command.isAboutClass())
        return reply(fail(ErrorCode::Unavailable, "No data folder is open."));
    if ((target == Target::Session || target == Target::Transfers) && holdBack(command, isTyped, reply))
        return;
    switch (target) {
    case Target::Sharing:
        return reply(m_ports ? m_ports->http->share(*command.as<command::Share>())
                             : needsDesktop("Sharing with a class"));
    case Target::Answers: return actOnAnswers(command, std::move(reply));
    case Target::Time: return m_time.perform(command, m_session->clients().producingRate(), std::move(reply));
    case Target::Lab:
        if (command.as<command::StopMeasuring>())
            return reply(m_lab && m_lab->cancel() ? "Cancelling" : "Nothing is being measured");
        return measure(*command.as<command::Measure>(), [this, command, reply](const Result<std::string>& found) {
            if (found)
                m_session->run(command, Origin::Window, [](const Result<void>&) {});
            reply(found);
        });
    case Target::Transfers:
        if (command.as<command::Import>() && m_recording)
            m_recording->noteLeftOut(toText(command));
        return m_transfers.perform(*m_session, command, std::move(reply));
    case Target::Session: break;
    }
    m_session->perform(command, isTyped, [this, reply = std::move(reply)](const Result<std::string>& outcome) {
        m_time.catchUp();
        reply(outcome);
    });
}

void Workspace::actOnAnswers(const Command& command, Reply<std::string> reply)
{
    using Act = command::ActOnAnswers::Act;
    const auto* it = command.as<command::ActOnAnswers>();
    if (!m_ports)
        reply(needsDesktop("Working with a class"));
    else if (it && it->act == Act::ListWork)
        m_classWork.whenMarked([reply = std::move(reply)](const Gradebook& book) { reply(studentsText(book)); });
    else if (it && it->act == Act::RemoveWork)
        reply(m_classWork.remove(it->receipt));
    else
        reply(actOnVote(m_votes, command, isShared()));
}

void Workspace::measure(const command::Measure& request, Reply<std::string> reply)
{
    if (!m_lab)
        return reply(needsDesktop("The speed lab"));
    if (m_session && !m_session->dataFolder())
        return reply(
            fail(ErrorCode::Unavailable, "The speed lab works in a data folder. Disconnect from the cluster first."));
    m_lab->measure(m_folderState.path, request, std::move(reply));
}

Result<RecordedScript> Workspace::script(const std::string& topicOnStage)
{
    if (!m_recording)
        return fail(ErrorCode::Unavailable,
                    m_session ? "What is done on a real cluster is not recorded." : "No data folder is open.");
    return m_recording->script(m_session->inspector(), topicOnStage);
}

} // namespace minikafka
