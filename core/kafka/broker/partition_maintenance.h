// The requests that reach inside a partition: rolling, cleaning, deleting records, tracing a lookup, and moving
// leaders.
#pragma once

#include "core/kafka/broker/log_cleaner.h"
#include "core/kafka/broker/replica_manager.h"

namespace minikafka {

class PartitionMaintenance final : public PartitionAdmin {
public:
    PartitionMaintenance(ReplicaManager& replicas, LogCleaner& cleaner) : m_replicas(replicas), m_cleaner(cleaner) {}

    void maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                  Reply<MaintenanceResponse> reply) override;
    void lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply) override;
    void electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply) override;
    /// Kafka's DeleteRecords. Returns the new log start offset.
    Result<Offset> deleteRecords(Caller caller, const TopicPartition& where, Offset before);

private:
    void maintainAll(Caller caller, const std::string& name, Maintenance maintenance, Reply<MaintenanceResponse> reply);
    Result<MaintenanceResponse> roll(Caller caller, Partition& partition, SegmentedLog& log);

    ReplicaManager& m_replicas;
    LogCleaner& m_cleaner;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
};

} // namespace minikafka
