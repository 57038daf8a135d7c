// The replicas of one partition: opening their files, and noticing when one of them has fewer records than it should.
//
// That happens after a power cut, or when somebody removes files to see what happens. Such a replica is *damaged*. It
// must not lead, and must not count as in sync, until it has fetched the records again.
#pragma once

#include "core/kafka/partition/replica.h"

#include <list>

namespace minikafka {

class ReplicaSet {
public:
    explicit ReplicaSet(const SegmentedPartition& partition) : m_partition(partition) {}

    /// Adds and drops replicas, until there is one for each broker of the partition. It opens no file.
    void matchAssignment();

    /// Sorted by broker id.
    [[nodiscard]] std::list<Replica>& all() { return m_replicas; }
    [[nodiscard]] const std::list<Replica>& all() const { return m_replicas; }
    [[nodiscard]] Replica& on(int broker) { return *std::ranges::find(m_replicas, broker, &Replica::broker); }
    [[nodiscard]] const Replica& on(int broker) const
    {
        return *std::ranges::find(m_replicas, broker, &Replica::broker);
    }
    [[nodiscard]] const SegmentedPartition& partition() const { return m_partition; }
    [[nodiscard]] const Assignment& assignment() const { return m_partition.assignment(); }

    /// The brokers that are running and whose files work.
    [[nodiscard]] BrokerSet available() const;
    /// The usable replica with the newest epoch and, among those, the longest log. Null if none is usable.
    [[nodiscard]] const Replica* mostComplete() const;
    /// While somebody is removing the topic's folder, nothing may be created in it.
    [[nodiscard]] bool isTopicThere() const
    {
        return m_context.disk.state(m_partition.topicFolder() / settingsFileName).has_value();
    }

    /// Reads a replica's files afresh. Returns false if the replica was not open before and is not open now.
    bool reopen(Replica& replica, const LogConfig& config, bool mayWrite);
    /// A clean stop.
    void close();

    [[nodiscard]] BrokerSet damaged() const { return m_damaged; }
    /// Marks the replicas that lack records as damaged. Returns those that must stop their fetch and start again.
    BrokerSet findDamage(const Leadership& state, Offset highWatermark);
    /// `state` with no damaged replica as the leader, in sync or eligible.
    [[nodiscard]] Leadership withoutDamaged(Leadership state) const;
    /// The controller has stored that state, so the marks are no longer needed.
    void clearDamage() { m_damaged = {}; }

private:
    const SegmentedPartition& m_partition;
    BrokerContext& m_context = m_partition.context();
    std::list<Replica> m_replicas;
    BrokerSet m_damaged;
};

} // namespace minikafka
