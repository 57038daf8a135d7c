// Hands out the records of share groups, and takes the answers. Kafka gives this class the same name.
//
// A log changes under a share group. So before each use, the group's state catches up with it:
//
//     the log has lost its end       the state of those offsets is forgotten, since new records will get them
//     it has a new leader            the locks are gone, as after a crash, because they were only in memory
//     a lock has run out             the record is available again, or archived after its last delivery
//     retention has removed records  those that nobody holds are archived, and the start offset follows
#pragma once

#include "core/kafka/broker/replica_manager.h"
#include "core/kafka/share/acquisition.h"
#include "core/kafka/share/share_coordinator.h"

namespace minikafka {

class SharePartitionManager {
public:
    SharePartitionManager(ReplicaManager& replicas, share::ShareCoordinator& coordinator)
        : m_replicas(replicas)
        , m_coordinator(coordinator)
    {
    }

    /// Gives the group a start offset on this partition, unless it has one.
    Result<void> open(const std::string& group, const TopicPartition& where);
    [[nodiscard]] std::vector<Acquired> acquire(Origin origin, const AcquireRequest& request);
    Result<void> acknowledge(Origin origin, const AcknowledgeRequest& request);
    void releaseAll(Origin origin, const std::string& group, const std::string& memberId, const TopicPartition& where);
    Result<void> resetStartOffset(Origin origin, const std::string& group, const TopicPartition& where, Offset offset);

    /// Call it before each append. Otherwise a group could take a new record for an old one that it has accepted.
    Result<void> forgetLostRecords(Partition& partition);
    /// Ends the locks that have run out. Returns the time until the next one does, on one of the two clocks.
    std::optional<Milliseconds> expireLocks(bool ofOutsiders);

    [[nodiscard]] share::Now now() const { return {m_context.clock.uptime(), m_context.pacedClock.uptime()}; }
    /// Nothing, if the topic is not there.
    [[nodiscard]] std::optional<SharePartitionInfo> describe(const SharePartitionKey& key,
                                                             const share::ShareCoordinator::Entry& entry) const;

private:
    using Kind = event::Delivery::Kind;

    /// One group on one partition.
    struct Place {
        std::shared_ptr<Partition> log;
        SharePartitionKey key;
        share::ShareCoordinator::Entry* entry = nullptr; ///< Null if the group has not read the partition yet.
    };

    Result<Place> find(const std::string& group, const TopicPartition& where);
    /// Finds the place, and brings it up to date. It has an entry afterwards.
    Result<Place> findOrOpen(const std::string& group, const TopicPartition& where);
    Result<void> catchUp(const Place& place);
    Result<void> cutToLog(const Place& place);
    void release(Origin origin, const Place& place, Kind kind, const std::function<bool(const share::Lock&)>& isOver);
    Result<void> store(const Place& place, share::SharePartition state, Durability durability);
    /// Emits the events, and wakes the workers that wait if there may be something for them now.
    void announce(Origin origin, const Place& place, Kind kind, const share::SharePartition::Changes& changes);

    ReplicaManager& m_replicas;
    share::ShareCoordinator& m_coordinator;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
    std::size_t m_turn = 0; ///< Each request begins at another partition, so that none is left waiting.
};

} // namespace minikafka
