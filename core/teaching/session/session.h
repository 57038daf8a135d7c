// One open cluster, the teaching clients that use it, and the record of what they did. A session owns these parts and
// passes every event to them. It has no thread and no socket, so a test can drive it with plain calls.
#pragma once

#include "core/adapters/http/hosted_members.h"
#include "core/teaching/commands/runner.h"
#include "core/teaching/inspect/snapshot_maker.h"
#include "core/teaching/session/backend.h"
#include "core/teaching/session/console_answer.h"
#include "core/teaching/session/http_requests.h"
#include "core/teaching/session/replay.h"

namespace minikafka {

class Session {
public:
    static Result<std::unique_ptr<Session>> open(const SessionOptions& options, const OpenBackend& openBackend);
    ~Session();

    [[nodiscard]] Cluster& cluster() const { return *m_backend.cluster; }
    /// The cluster as it was last seen. It answers each question before the call returns.
    [[nodiscard]] ClusterInfo& lastKnown() const { return connection() ? connection()->mirror() : cluster(); }
    [[nodiscard]] Inspect& inspector() const { return *m_backend.inspector; }
    [[nodiscard]] Facts& facts() { return *m_facts; }
    [[nodiscard]] const TeachingClients& clients() const { return *m_clients; }
    [[nodiscard]] http::Target httpTarget() const
    {
        return {cluster(), inspector(), m_hosted.get(), sharesTopicsOneByOne()};
    }

    // Each of these four is null if the backend lacks it.
    [[nodiscard]] Broker* broker() const { return m_backend.broker; }
    [[nodiscard]] const DataFolder* dataFolder() const { return broker() ? &broker()->folder() : nullptr; }
    [[nodiscard]] wire::Service* kafka() const { return m_backend.kafka.get(); }
    [[nodiscard]] remote::RemoteCluster* connection() const { return m_backend.connection; }

    [[nodiscard]] const Path& importJournalFolder() const { return m_backend.importJournalFolder; }
    [[nodiscard]] bool sharesTopicsOneByOne() const { return m_backend.sharesTopicsOneByOne; }
    /// A connection refuses writes until the user allows them. Without a connection, writes are always allowed.
    Result<void> checkWritesAllowed() const { return connection() ? connection()->checkWritable() : Result<void>{}; }

    /// Expires when the session is destroyed.
    [[nodiscard]] std::weak_ptr<void> lifetime() const { return m_lifetime; }

    /// Carries out an action. Commands about time belong to Workspace and Sandbox.
    void run(const Command& command, Origin origin, Reply<void> done);
    /// The same, and the reply has no text, unless the command `isTyped`. A typed command may also be a question, and
    /// the reply is what a console prints.
    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    /// Carries out the reset that a snapshot has proposed, if the backend `confirmsResets`.
    void confirmReset(const std::shared_ptr<const ResetPlan>& plan);
    void serve(const http::Request& request, http::Respond respond) { m_requests->serve(request, std::move(respond)); }
    /// See Recorder.
    void setRecorder(std::function<bool(const Command&)> listener) { m_recorder.listener = std::move(listener); }
    /// Passes an event to all parts. Call it for what happens outside the broker and its clients, such as a request
    /// that never reached a route.
    void announce(const Event& event);

    /// Fills in everything but the state of the folder and the port.
    [[nodiscard]] Snapshot snapshot(const std::vector<WindowView>& views);
    /// Call it once a second, by the session's clock, for the charts of the metrics.
    void sampleMetrics();
    [[nodiscard]] bool isFollowingRecord() const;
    /// The next snapshot will carry all of Activity, for a window that has shown something else meanwhile.
    void markAllChanged() { m_journal.markAllChanged(); }
    /// Empties Activity, and sets the facts that count events to 0.
    void beginStory();

private:
    explicit Session(SessionOptions options) : m_options(std::move(options)) {}
    void attach(Backend backend);
    void distribute(const Event& event);
    void act(const Command& command, Origin origin, bool isTyped, ShowRecords show, Reply<void> done);
    void ask(const Command& question, Reply<std::string> reply);
    void proposeReset(const Command& command, Reply<void> done);
    [[nodiscard]] CommandContext context() const;

    SessionOptions m_options;
    std::shared_ptr<void> m_lifetime = std::make_shared<bool>();
    EventSink m_events = [this](const Event& event) { announce(event); }; ///< The parts send their events here.
    Journal m_journal{m_options.clock};
    SnapshotMaker m_snapshots{m_options.clock};
    wire::Replay m_replay;
    Recorder m_recorder;
    std::shared_ptr<const ResetPlan> m_proposedReset; ///< The next snapshot carries it, and the window asks the user.
    std::unique_ptr<HttpRequests> m_requests;         ///< It outlives the cluster, whose last answers pass through it.
    Backend m_backend;
    std::unique_ptr<TeachingClients> m_clients;
    std::unique_ptr<HostedMembers> m_hosted;
    std::unique_ptr<Staging> m_staging;
    std::unique_ptr<Facts> m_facts;
    std::weak_ptr<ConsoleAnswer> m_answer; ///< Of the typed command that is running.
};

} // namespace minikafka
