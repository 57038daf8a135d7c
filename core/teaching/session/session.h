// One open data folder or real cluster: its Cluster, the teaching clients that use it, and the record of what they did.
// There is no Qt and no thread in it, so a test can drive a whole class by calling it.
#pragma once

#include "core/adapters/http/hosted_members.h"
#include "core/adapters/http/message.h"
#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/kafka/broker/broker.h"
#include "core/teaching/commands/runner.h"
#include "core/teaching/inspect/facts.h"
#include "core/teaching/inspect/snapshot.h"
#include "core/teaching/session/replay.h"

namespace minikafka {

class Session {
public:
    /// `listener` hears every event. Only a session that `isWatched` keeps what the charts and Activity need.
    static Result<std::unique_ptr<Session>> open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                                 bool isWatched, EventSink listener);
    /// The same, with the teaching clients on a clock of their own.
    static Result<std::unique_ptr<Session>> open(FileSystem& disk, Clock& clock, Clock& clientClock,
                                                 const BrokerOptions& options, bool isWatched, EventSink listener);
    /// The same in front of a real Kafka, which needs an event loop.
    static Result<std::unique_ptr<Session>>
    connect(Clock& clock, Clock& clientClock, const remote::RemoteOptions& options, bool isWatched, EventSink listener);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] Cluster& cluster() { return *m_cluster; }
    /// Null for a data folder.
    [[nodiscard]] remote::RemoteCluster* remote() { return m_remote; }
    /// These two are only for a data folder.
    [[nodiscard]] Broker& broker() { return *m_broker; }
    [[nodiscard]] wire::Service& kafka() { return *m_kafka; }
    [[nodiscard]] Facts& facts() { return *m_facts; }
    [[nodiscard]] const TeachingClients& clients() const { return *m_clients; }

    /// It expires with the session.
    [[nodiscard]] std::weak_ptr<void> lifetime() const { return m_lifetime; }

    /// Carries out an action. Time is not ours to move: see Workspace and Sandbox.
    void run(const Command& command, Origin origin, Reply<void> done);
    /// The same for a line that was typed, which may also be a question. It answers with what a console prints.
    void answer(const Command& command, Reply<std::string> reply);
    /// One or the other. If it is not typed, the reply has no text.
    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    /// In a window, a reset on a real cluster is only proposed, by the next snapshot. This carries it out.
    void confirmReset(const std::shared_ptr<const ResetPlan>& plan);
    void serve(const http::Request& request, http::Respond respond);
    /// `recorder` is told of each command and request that has had an effect, before it is answered. Running those
    /// again, in that order, leads to the same state. It returns whether it wants more.
    void setRecorder(std::function<bool(const Command&)> recorder) { m_recorder = std::move(recorder); }
    /// For what happens outside the broker and its clients, such as a request that never reached a route.
    void announce(const Event& event);

    /// Fills in everything but the state of the folder and the port.
    [[nodiscard]] Snapshot snapshot(const WindowView& window);
    /// The next snapshot will carry all of Activity, for a window that has shown something else meanwhile.
    void retell() { m_journal.retell(); }
    /// From here on is the story that Activity tells and that the facts count.
    void beginStory();

private:
    Session(Clock& clock, bool isWatched, EventSink listener);
    [[nodiscard]] std::vector<Lane> lanes(const TopicSnapshot& topic) const;
    void fillGroup(Snapshot& snapshot, const std::string& group) const;
    void distribute(const Event& event);
    void act(const Command& command, Origin origin, bool isTyped, std::function<void(const RecordSet&)> show,
             Reply<void> done);
    /// What a console prints of an event that comes while its line is running.
    [[nodiscard]] static std::string consoleText(const Event& event);
    Result<void> checkOffered(const Command& command) const;
    void proposeReset(const Command& command, Reply<void> done);
    void record(const Command& command);
    Result<void> replay(const command::Replay& request);
    void request(const HttpCall& call, bool isTyped, Reply<std::string> reply);
    [[nodiscard]] Error withSuggestion(Error error, const Command& command);

    bool m_isWatched;
    std::shared_ptr<void> m_lifetime = std::make_shared<bool>();
    EventSink m_listener;
    EventSink m_events; ///< For our parts: leads to announce().
    Journal m_journal;
    History m_history;
    ReplicaHistory m_replicaHistory;
    std::shared_ptr<const HistoryTable> m_table;
    std::uint64_t m_tableRevision = 0;
    std::unique_ptr<wire::Service> m_kafka; ///< It outlives the broker, whose last answers pass through it.
    wire::Replay m_replay;
    std::unique_ptr<Cluster> m_cluster;
    Broker* m_broker = nullptr; ///< It is one of these two.
    remote::RemoteCluster* m_remote = nullptr;
    std::shared_ptr<const ResetPlan> m_proposedReset;
    std::unique_ptr<TeachingClients> m_clients;
    std::unique_ptr<HostedMembers> m_hosted;
    LastRouted m_lastRouted;
    std::unique_ptr<CommandRunner> m_runner;
    std::unique_ptr<Facts> m_facts;
    std::function<bool(const Command&)> m_recorder;
    std::uint64_t m_effects = 0;       ///< Counts the events that a client caused, refusals aside.
    std::uint64_t m_waitingWrites = 0; ///< Counts those that have had to wait for their copies.
    std::string m_lastCreated;         ///< The topic that the request in hand has made, if any.
    std::weak_ptr<std::string> m_told; ///< Collects the answer to the line that is running.
};

} // namespace minikafka
