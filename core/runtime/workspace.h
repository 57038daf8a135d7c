// The user's data folder or real cluster, on the wall clock, with the platform's ports in front of it. `minikafka
// serve` is a workspace and an event loop. Use a workspace only on the thread that made it.
#pragma once

#include "core/runtime/class_work.h"
#include "core/runtime/platform.h"
#include "core/runtime/system_clock.h"
#include "core/teaching/sandbox/sandbox.h"
#include "core/teaching/session/client_time.h"
#include "core/teaching/session/recording.h"
#include "core/teaching/session/transfers.h"

namespace minikafka {

struct WorkspaceOptions {
    Durability durability = Durability::Written;
    std::string holder = "another Mini Kafka"; ///< Names this process to another one that finds the folder locked.
    bool readsInSlices = false;                ///< See BrokerContext. It is for a program that serves several clients.
};

class Workspace {
public:
    /// `isWatched` says that a window shows it. `listener` receives every event of its sessions.
    Workspace(Platform platform, WorkspaceOptions options, bool isWatched, EventSink listener);
    ~Workspace();

    /// If this fails, the folder that was open stays open.
    Result<void> openFolder(const Path& folder);
    /// Replaces the data folder with a real cluster. It does not wait: see Session::connection().
    Result<void> connectTo(const remote::RemoteOptions& options);

    /// Carries out any command. If it `isTyped`, the reply is what a console prints.
    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    /// Runs an experiment on the data folder's disk. Unlike perform(), it is not recorded in the session.
    void measure(const command::Measure& request, Reply<std::string> reply);
    /// What has been done since the folder was opened, as a script.
    Result<RecordedScript> script(const std::string& topicOnStage);

    /// The topic that the window shows, or showed before a sandbox opened. The student page offers it.
    [[nodiscard]] const std::string& topicOnStage() const { return m_topicOnStage; }
    void setTopicOnStage(const std::string& topic) { m_topicOnStage = topic; }

    /// The Kafka port calls this for each request.
    void noteKafkaRequest();
    /// Whether that topic's log is still being read. An empty name stands for any topic.
    [[nodiscard]] bool isReading(std::string_view topic) const;

    /// What a window supplies, so that it can put a sandbox in front of the workspace.
    struct Hooks {
        /// The sandbox to which paths under /lesson lead, or null. The function is empty if there is no window.
        std::function<Sandbox*()> sandbox;
        std::function<void()> requestArrived = [] {}; ///< The user's own request or script has reached the workspace.
        std::function<void()> changed = [] {};        ///< Something has changed that causes no event, such as the time.
    };
    [[nodiscard]] Hooks& hooks() { return m_hooks; }

    /// Null until a folder or a cluster has opened.
    [[nodiscard]] Session* session() { return m_session.get(); }
    /// These two are null on a platform that lacks them.
    [[nodiscard]] Ports* ports() { return m_ports ? &*m_ports : nullptr; }
    [[nodiscard]] const Lab* speedLab() const { return m_lab.get(); }
    [[nodiscard]] Transfers& transfers() { return m_transfers; }
    [[nodiscard]] BallotBox& votes() { return m_votes; }
    [[nodiscard]] ClassWork& classWork() { return m_classWork; }
    [[nodiscard]] bool isShared() const { return m_ports && m_ports->http->shareState()->isOn(); }
    [[nodiscard]] Clock& clock() { return m_clock; }
    [[nodiscard]] FileSystem& disk() const { return *m_platform.disk; }
    [[nodiscard]] const Platform& platform() const { return m_platform; }
    [[nodiscard]] TimeState timeState() const { return m_time.state(); }
    [[nodiscard]] const FolderState& folderState() const { return m_folderState; }

private:
    /// Replaces the session, unless the new one fails to open.
    Result<void> open(const OpenBackend& backend, bool isRecorded);
    /// Returns whether the command must wait for a log that is being read. If so, it runs later.
    bool holdBack(const Command& command, bool isTyped, const Reply<std::string>& reply);
    void actOnAnswers(const Command& command, Reply<std::string> reply);
    /// `next` is as for Port::sessionWillClose().
    void closeSession(const Session* next);

    Platform m_platform;
    WorkspaceOptions m_options;
    bool m_isWatched;
    EventSink m_listener;
    SystemClock m_clock;
    FolderState m_folderState;
    std::string m_topicOnStage;
    Hooks m_hooks;
    Transfers m_transfers{disk(), m_clock, [this] { m_hooks.changed(); }};
    ClientTime m_time;
    std::unique_ptr<Recording> m_recording;
    std::unique_ptr<Session> m_session;
    BallotBox m_votes;
    ClassWork m_classWork{m_platform, m_clock, [this] { m_hooks.changed(); }};
    std::optional<Ports> m_ports;
    std::shared_ptr<void> m_scriptPort;
    std::unique_ptr<Lab> m_lab;
    std::vector<std::pair<std::string, std::function<void()>>> m_held; ///< Commands that wait, each with its topic.
    Timer m_heldTimer;
};

} // namespace minikafka
