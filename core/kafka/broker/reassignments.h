// Moving a partition's replicas to other brokers. Kafka never does that by itself: a new broker stays empty until
// somebody asks.
//
// 1. topic.json notes the target, and each new broker gets an empty replica.
// 2. That replica is an ordinary follower. It fetches the whole log, and joins the ISR.
// 3. When all new replicas are in the ISR, the old ones leave it. If one of them led, another replica is elected.
// 4. The old replicas' files are deleted, and topic.json names only the target.
//
// Clients read and write all the while. After a crash at any step, the move goes on from what the files say.
#pragma once

#include "core/kafka/broker/replica_manager.h"

namespace minikafka {

class Reassignments {
public:
    explicit Reassignments(ReplicaManager& replicas) : m_replicas(replicas) {}

    /// Step 1. If the partition is moving already, this changes its target.
    Result<void> begin(Caller caller, const TopicPartition& where, const Assignment& target);
    /// Deletes the new replicas, and keeps the old ones.
    Result<void> cancel(Caller caller, const TopicPartition& where);
    /// Call it when a moving partition has changed. Steps 3 and 4 follow later, if the partition is ready for them.
    void noteProgress(const TopicPartition& where);

    /// Fails if a broker does not exist, or is named twice.
    Result<void> checkBrokers(const Assignment& brokers) const;

private:
    void finishIfReady(const TopicPartition& where);
    Result<void> end(Origin origin, Partition& partition, event::Reassigned::Kind how);

    ReplicaManager& m_replicas;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
    std::map<TopicPartition, Timer> m_timers;
};

} // namespace minikafka
