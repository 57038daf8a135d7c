// Keeps the replicas of one partition in step. It joins these parts:
//
//     controller.h         decides who leads and who is in sync
//     leadership_file.h    stores that decision
//     leader.h             what the leader knows of its followers, from which the high watermark follows
//     replica_fetcher.h    each follower's loop
//     replica_set.h        the replicas' files
#pragma once

#include "core/kafka/partition/leader.h"
#include "core/kafka/partition/leadership_file.h"
#include "core/kafka/partition/replica_fetcher.h"

namespace minikafka {

class Replication {
public:
    explicit Replication(SegmentedPartition& partition);
    Replication(const Replication&) = delete;
    Replication& operator=(const Replication&) = delete;

    /// Without `mayWrite`, no file is changed and no follower fetches. It may be called again.
    Result<void> load(const LogConfig& config, bool mayWrite);
    [[nodiscard]] bool mayWrite() const { return m_mayWrite; }
    /// Reads the files that somebody has changed or removed. Returns whether there were any.
    bool refresh();
    void setConfig(const LogConfig& config);
    Result<void> storeWatermark() { return store(m_state, m_highWatermark); }
    /// A clean stop.
    void close();
    void crashLeader();

    // Who leads.

    /// Asks the controller again. Call it when a broker is stopped, started, paused or slowed, or a setting changes.
    void review();
    /// Returns whether the leader changed.
    Result<bool> electPreferred(Origin origin);
    /// If there is no leader, any replica that runs may become it, whatever `unclean.leader.election.enable` says.
    void electUnclean();
    [[nodiscard]] const Leadership& state() const { return m_state; }
    /// Null while no replica can lead.
    [[nodiscard]] const Replica* leader() const;
    Result<void> checkLeader() const;
    [[nodiscard]] controller::Rules rules() const
    {
        return {
            static_cast<int>(std::min<std::int64_t>(m_config.minInSyncReplicas, std::ssize(m_replicas.assignment()))),
            m_config.allowsUncleanElection || m_isUncleanElectionAsked};
    }

    // Reassignment.

    /// Starts and drops followers, until each broker of the partition has a replica.
    void matchAssignment();
    /// Takes the leadership and the ISR away from all but these brokers, so that the other replicas can be deleted.
    Result<void> handOverTo(const Assignment& brokers);

    // Writing.

    /// Fails if fewer replicas are in sync than `min.insync.replicas`.
    Result<void> checkEnoughInSync() const;
    /// Call it before the leader's log is changed. Returns the leader epoch.
    Result<int> prepareLeader();
    /// Call it after that change, so that the followers fetch. `fresh` may be the batches that were appended.
    void wakeFollowers(std::string_view fresh = {});
    [[nodiscard]] Offset highWatermark() const { return m_highWatermark; }
    /// The in-sync followers that have not yet shown the leader that they have everything before `end`.
    [[nodiscard]] BrokerSet lacking(Offset end) const;

    // The followers.

    [[nodiscard]] const ReplicaSet& replicas() const { return m_replicas; }
    /// The available replicas other than the leader. Empty while there is no leader.
    [[nodiscard]] BrokerSet followers() const
    {
        return leader() ? m_replicas.available() - BrokerSet{*m_state.leader} : BrokerSet{};
    }
    /// That replica's records below this offset will never be cut, so it may compact them.
    [[nodiscard]] Offset settledEndOf(int broker) const;
    /// Sorted by broker id.
    [[nodiscard]] std::vector<ReplicaInfo> describe() const;

    // For ReplicaFetcher.

    /// The leader's side of a follower's fetch.
    Result<FetchStep> serveFetch(Replica& follower);
    void advanceWatermark();
    void announce(event::Replicated::Kind kind, int broker, OffsetRange offsets = {},
                  Origin origin = Origin::Paced) const;

private:
    void matchFetchers();
    bool reopen(ReplicaFetcher& fetcher);
    void resume();
    void findDamage();
    Result<void> adopt(const Leadership& next, Origin origin);
    Result<void> store(const Leadership& state, Offset highWatermark);
    void beginEpoch();
    void announceChange(const Leadership& before, Offset watermarkBefore, Origin origin) const;

    void steerFollowers();
    FetchStep answerFetch(Replica& follower);
    [[nodiscard]] bool mayWatermarkMove() const;
    void watchLag();
    void dropLaggingFollowers();
    [[nodiscard]] Milliseconds now() const { return m_context.pacedClock.uptime(); }

    SegmentedPartition& m_partition;
    BrokerContext& m_context = m_partition.context();
    const TopicPartition& m_where = m_partition.where();
    LogConfig m_config;
    bool m_mayWrite = false;
    bool m_isLoaded = false;
    bool m_isUncleanElectionAsked = false;

    ReplicaSet m_replicas{m_partition};
    std::list<ReplicaFetcher> m_fetchers; ///< One for each replica. The leader's is idle.
    LeadershipFile m_file{m_replicas};
    Leadership m_state;
    Offset m_highWatermark = 0;
    std::optional<Leader> m_leader;
    BrokerSet m_lastAvailable; ///< At the last review().
    Timer m_lagTimer;
    Timer m_retryTimer;
};

} // namespace minikafka
