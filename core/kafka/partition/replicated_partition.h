// A partition of segments that has a replica on each of several brokers. Clients use the leader's log. All the rest is
// the work of Replication.
#pragma once

#include "core/kafka/partition/replication.h"
#include "core/kafka/partition/segmented_partition.h"

namespace minikafka {

class ReplicatedPartition final : public SegmentedPartition {
public:
    ReplicatedPartition(BrokerContext& context, Path topicFolder, const TopicPartition& where, Assignment assignment,
                        CommitStorage& commits);

    /// Null while the partition cannot be read.
    [[nodiscard]] Replication* replication() const override { return m_replication.get(); }
    void configure(const TopicSettings& settings, int partitionCount) override;
    Result<void> checkLeader() const override;
    void close() override;
    void crash() override;

private:
    Result<void> openLog(bool mayRepair) override;
    void closeLog() override;
    bool refreshLog() override { return m_replication && m_replication->refresh(); }
    void describeLeader(PartitionInfo& info) const override;
    Result<int> prepareToAppend() override;

    BrokerContext& m_context;
    std::unique_ptr<Replication> m_replication;
};

/// The replicas of a topic that appeared while the broker ran are left untouched until somebody acts on them. Call this
/// before such an act. Returns the partition's Replication, if it has one.
Replication* startReplicating(Partition& partition);

} // namespace minikafka
