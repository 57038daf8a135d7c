// The requests that reach inside a partition: rolling, cleaning, deleting records, tracing a lookup, and moving
// leaders and replicas.
#pragma once

#include "core/kafka/broker/log_cleaner.h"
#include "core/kafka/broker/reassignments.h"

namespace minikafka {

class PartitionMaintenance final : public PartitionAdmin {
public:
    PartitionMaintenance(ReplicaManager& replicas, LogCleaner& cleaner, Reassignments& reassignments)
        : m_replicas(replicas)
        , m_cleaner(cleaner)
        , m_reassignments(reassignments)
    {
    }

    void maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                  Reply<MaintenanceResponse> reply) override;
    void lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply) override;
    void electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply) override;
    void reassign(Caller caller, const TopicPartition& where, const Assignment& brokers, Reply<void> reply) override
    {
        reply(brokers.empty() ? m_reassignments.cancel(caller, where) : m_reassignments.begin(caller, where, brokers));
    }

    /// Kafka's ElectLeaders, for one partition. An unclean election acts only on a partition that has no leader.
    /// Returns the partition as it is afterwards.
    Result<PartitionInfo> elect(Caller caller, const TopicPartition& where, bool isUnclean);

    /// Kafka's DeleteRecords. Returns the new log start offset.
    Result<Offset> deleteRecords(Caller caller, const TopicPartition& where, Offset before);

private:
    void maintainAll(Caller caller, const std::string& name, Maintenance maintenance, Reply<MaintenanceResponse> reply);
    Result<MaintenanceResponse> roll(Caller caller, Partition& partition, SegmentedLog& log);

    ReplicaManager& m_replicas;
    LogCleaner& m_cleaner;
    Reassignments& m_reassignments;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
};

} // namespace minikafka
