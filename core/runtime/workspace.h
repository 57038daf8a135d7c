// The user's data folder on the real disk and the wall clock, with the ports in front of it. `minikafka serve` is
// this and an event loop. All of it lives on the thread that made it.
#pragma once

#include "core/adapters/http/topic_ids.h"
#include "core/adapters/http_server/server.h"
#include "core/base/io/posix_file_system.h"
#include "core/runtime/class_share.h"
#include "core/runtime/kafka_port.h"
#include "core/runtime/script_port.h"
#include "core/runtime/system_clock.h"
#include "core/teaching/lab/lab.h"
#include "core/teaching/session/client_time.h"
#include "core/teaching/session/recording.h"
#include "core/teaching/session/session.h"
#include "core/teaching/session/transfers.h"

namespace minikafka {

struct WorkspaceOptions {
    Durability durability = Durability::Written;
    std::string holder = "another Mini Kafka";
    http::ServerOptions server = {};
    wire::ServerOptions kafka = {};
    ShareOptions share = {};
};

class Workspace {
public:
    Workspace(WorkspaceOptions options, bool isWatched, EventSink listener);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// If this fails, the folder that was open stays open.
    Result<void> openFolder(const Path& folder);
    /// Puts a real cluster in the data folder's place, until a folder is opened again. Its state() tells how it goes.
    Result<void> connectTo(const remote::RemoteOptions& options);
    Result<void> startHttp(int port);
    void stopHttp();
    [[nodiscard]] KafkaPort& kafkaPort() { return m_kafkaPort; }
    [[nodiscard]] ClassShare& share() { return m_share; }
    [[nodiscard]] Transfers& transfers() { return m_transfers; }

    /// Carries out any command. If it `isTyped`, the reply is what a console prints.
    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    /// Runs an experiment on the data folder's disk. Unlike perform(), it leaves no mark in the session.
    void measure(const command::Measure& request, Reply<std::string> reply);
    /// What has been done since the folder was opened, as a script.
    Result<std::string> script();

    /// What a window needs to know, so that it can put a sandbox in front of the workspace.
    struct Hooks {
        /// Serves the paths under /lesson, which it is given without that prefix.
        std::function<void(const http::Request&, http::Respond)> serveSandbox;
        std::function<void(const Event&)> sandboxRefused;
        std::function<void()> requestArrived; ///< For the workspace itself, over HTTP or as a script.
        std::function<void()> timeChanged;
        std::function<void()> labChanged;
        std::function<void()> changed; ///< Sharing, or a transfer.
    };
    void setHooks(Hooks hooks) { m_hooks = std::move(hooks); }

    /// Null until a folder has opened.
    [[nodiscard]] Session* session() { return m_session.get(); }
    /// The same, but null too for a real cluster.
    [[nodiscard]] Session* folderSession() { return m_session && !m_session->remote() ? m_session.get() : nullptr; }
    [[nodiscard]] Clock& clock() { return m_clock; }
    [[nodiscard]] FileSystem& disk() { return m_disk; }
    [[nodiscard]] TimeState timeState() const { return m_time.state(); }
    [[nodiscard]] const lab::LabState& labState() const { return m_lab.state(); }
    [[nodiscard]] const FolderState& folderState() const { return m_folderState; }
    [[nodiscard]] const PortState& httpState() const { return m_httpState; }

private:
    void serve(const http::Request& request, http::Respond respond);
    void serveAdmitted(const http::Request& request, http::Respond respond);
    void observe(const Event& event);
    void noteChange() const;
    void adopt(std::unique_ptr<Session> session, std::unique_ptr<Recording> recording);

    WorkspaceOptions m_options;
    bool m_isWatched;
    EventSink m_listener;
    PosixFileSystem m_disk;
    SystemClock m_clock;
    FolderState m_folderState;
    PortState m_httpState;
    std::unique_ptr<http::Server> m_server;
    KafkaPort m_kafkaPort;
    Hooks m_hooks;
    ClassShare m_share;
    http::TopicIds m_topicIds{m_clock.now()};
    Transfers m_transfers;
    ClientTime m_time;
    std::unique_ptr<Recording> m_recording;
    std::unique_ptr<Session> m_session;
    std::unique_ptr<ScriptPort> m_scriptPort;
    lab::Lab m_lab;
};

} // namespace minikafka
