// All the copies of one partition, kept in step. The rules are in core/replication; this gives them files and time.
//
// A follower goes round and round (replica_set_fetch.cpp):
//
//     fetch from my log end  ->  the leader notes how far I am, and may move the watermark
//     append them            <-  it answers with records, at once or when there are some
//
// Who leads and who is in sync is the controller's to decide (replica_set.cpp). Each decision is stored before anybody
// acts on it, in controller/partition-N.json. The watermark is stored with it, and needs no write of its own as it
// moves: while it can move, it is the lowest log end in the in-sync set, and the logs themselves say that.
//
// Opening, and coping with copies that have lost records, is in replica_set_recovery.cpp.
#pragma once

#include "core/kafka/partition/leader.h"
#include "core/kafka/partition/replica.h"
#include "core/kafka/partition/replication_context.h"

namespace minikafka {

class ReplicaSet {
public:
    /// Is given the log that clients use: the leader's or, with no leader, the most complete. Null if none is open.
    using ShowLog = std::function<void(std::shared_ptr<SegmentedLog>)>;

    ReplicaSet(ReplicationContext& context, Path topicFolder, TopicPartition where, Assignment assignment,
               ShowLog show);
    ReplicaSet(const ReplicaSet&) = delete;
    ReplicaSet& operator=(const ReplicaSet&) = delete;

    /// Until it `mayWrite`, it changes no file and no follower fetches. It may be called again.
    Result<void> load(const LogConfig& config, bool mayWrite);
    /// Catches up with files that somebody has changed or removed. Returns whether there were any.
    bool refresh();
    void setConfig(const LogConfig& config);
    Result<void> storeWatermark();
    /// A clean stop.
    void close();
    void crashLeader();

    /// A broker has been stopped, started, paused or slowed, or a setting has changed.
    void review();
    /// Answers whether the leader changed.
    Result<bool> electPreferred(Origin origin);

    [[nodiscard]] bool hasLeader() const { return leader() != nullptr; }
    Result<void> checkLeader() const;
    Result<void> checkEnoughInSync() const;
    /// These two go around each change to the leader's log. `fresh` is what was appended, if that is at hand.
    Result<void> prepareLeader();
    void followLeader(std::string_view fresh = {});

    [[nodiscard]] const Leadership& state() const { return m_state; }
    [[nodiscard]] Offset highWatermark() const { return m_highWatermark; }
    /// In the leader's log. There must be a leader.
    [[nodiscard]] int epochAt(Offset offset) const { return leader()->epochs().epochAt(offset); }
    [[nodiscard]] controller::Rules rules() const;
    /// Those in sync that the leader does not yet know to have everything before `end`.
    [[nodiscard]] BrokerSet lacking(Offset end) const;
    /// In the order of their numbers.
    [[nodiscard]] std::vector<ReplicaInfo> describe() const;
    /// Null while it is not open.
    [[nodiscard]] std::shared_ptr<SegmentedLog> logOf(int broker) const { return copyOn(broker).replica.log(); }
    /// Those that run beside a leader.
    [[nodiscard]] BrokerSet followers() const;
    /// Below this, its records will never be cut, so it may compact them.
    [[nodiscard]] Offset settledEndOf(int broker) const;

private:
    struct Copy {
        int broker;
        Replica replica;
        std::string problem = {}; ///< The last that was reported.
        Offset endBeforeCrash = 0;

        FetchPhase phase = FetchPhase::Idle;
        OffsetRange carried = {};
        Milliseconds tripTime{0};
        std::uint64_t trips = 0;
        Timer arrival = {};
        OffsetRange lastCut = {};
        std::uint64_t cuts = 0;
    };
    using Kind = event::Replicated::Kind;

    [[nodiscard]] const Copy& copyOn(int broker) const;
    [[nodiscard]] Copy& copyOn(int broker);
    /// Those that run and whose files work.
    [[nodiscard]] BrokerSet available() const;
    /// Null while there is none that can serve.
    [[nodiscard]] const Replica* leader() const;
    [[nodiscard]] Milliseconds now() const { return m_context.pacedClock.uptime(); }

    // replica_set.cpp
    Result<void> adopt(const Leadership& next, Origin origin);
    Result<void> store(const Leadership& state, Offset highWatermark);
    void beginEpoch();
    void showFront();
    void tellOfChange(const Leadership& before, Offset watermarkBefore, Origin origin) const;
    void tell(Kind kind, int broker, OffsetRange offsets = {}, Origin origin = Origin::Paced) const;
    void report(std::string& last, std::string problem) const;

    // replica_set_recovery.cpp
    bool reopen(Copy& copy);
    Result<void> loadState();
    void resume();
    void noticeLosses();
    [[nodiscard]] Leadership withoutLosses() const;
    [[nodiscard]] const Copy* mostComplete() const;
    [[nodiscard]] bool isTopicThere() const;
    [[nodiscard]] Path statePath() const;

    // replica_set_fetch.cpp
    void steerFollowers();
    void setPhase(Copy& copy, FetchPhase phase, OffsetRange carried = {});
    [[nodiscard]] Milliseconds tripTimeOf(const Copy& copy) const;
    void travel(Copy& copy, std::string_view fresh = {});
    void arriveLater(Copy& copy, Milliseconds delay);
    Result<void> arrive(Copy& copy, std::string_view fresh);
    Result<void> serveFetch(Copy& copy);
    void answerFetch(Copy& copy);
    [[nodiscard]] bool mayWatermarkMove() const;
    void advanceWatermark();
    void watchLag();
    void dropLaggards();

    ReplicationContext& m_context;
    Path m_topicFolder;
    TopicPartition m_where;
    Assignment m_assignment;
    ShowLog m_show;
    LogConfig m_config;
    bool m_mayWrite = false;
    bool m_isLoaded = false;

    std::deque<Copy> m_copies;
    Leadership m_state;
    Offset m_highWatermark = 0;
    std::optional<std::pair<Leadership, Offset>> m_stored;
    std::optional<Leader> m_leader;
    BrokerSet m_available; ///< At the last review.
    BrokerSet m_damaged;   ///< They have lost records, and the controller has yet to act on it.
    std::string m_problem;
    Timer m_lagTimer;
    Timer m_retryTimer;
};

} // namespace minikafka
