#include "core/kafka/partition/replicated_partition.h"

#include <algorithm>

namespace minikafka {

ReplicatedPartition::ReplicatedPartition(BrokerContext& context, Path topicFolder, const TopicPartition& where,
                                         Assignment assignment, CommitStorage& commits)
    : SegmentedPartition(context.disk, std::move(topicFolder), where, std::move(assignment), &context.registry, commits,
                         context.events)
    , m_context(context)
{
}

Result<void> ReplicatedPartition::openLog(bool mayRepair)
{
    if (!m_replication)
        m_replication = std::make_unique<Replication>(m_context, topicFolder(), where(), assignment(),
                                                      [this](auto served) { setLog(std::move(served)); });
    return m_replication->load(config(), mayRepair);
}

void ReplicatedPartition::closeLog()
{
    m_replication.reset();
    SegmentedPartition::closeLog();
}

void ReplicatedPartition::configure(const TopicSettings& settings, int partitionCount)
{
    SegmentedPartition::configure(settings, partitionCount);
    if (m_replication)
        m_replication->setConfig(config());
}

void ReplicatedPartition::close()
{
    if (m_replication)
        m_replication->close();
}

void ReplicatedPartition::crash()
{
    SegmentedPartition::crash();
    if (m_replication)
        m_replication->crashLeader();
}

Result<int> ReplicatedPartition::prepareToAppend()
{
    auto ready = SegmentedPartition::prepareToAppend();
    return ready ? m_replication->prepareLeader() : ready;
}

Result<void> ReplicatedPartition::checkLeader() const
{
    if (auto online = checkOnline(); !online)
        return online;
    const auto led = m_replication->checkLeader();
    return led ? led : offline(led.error().message);
}

void ReplicatedPartition::describeLeader(PartitionInfo& info) const
{
    if (!m_replication)
        return SegmentedPartition::describeLeader(info);
    const Leadership& state = m_replication->state();
    info.highWatermark = std::clamp(m_replication->highWatermark(), info.logStartOffset, info.logEndOffset);
    info.leader = m_replication->leader() ? state.leader : std::nullopt;
    info.leaderEpoch = state.epoch;
    info.inSync = state.inSync;
    info.eligible = state.eligible;
}

Replication* startReplicating(Partition& partition)
{
    if (partition.replication() && !partition.replication()->mayWrite())
        partition.load(true);
    return partition.replication();
}

} // namespace minikafka
