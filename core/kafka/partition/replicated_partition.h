// A partition of segments that has a replica on each of several brokers. Clients use the leader's log. All the rest is
// the work of Replication. If a reassignment leaves one replica, it stays of this kind, and so keeps its leader epoch.
#pragma once

#include "core/kafka/partition/replication.h"

namespace minikafka {

class ReplicatedPartition final : public SegmentedPartition {
public:
    using SegmentedPartition::SegmentedPartition;

    /// Null while the partition cannot be read.
    [[nodiscard]] Replication* replication() const override { return m_replication.get(); }
    Replication* startReplicating() override
    {
        if (m_replication && !m_replication->mayWrite())
            load(true);
        return m_replication.get();
    }

    /// Adds and drops replicas, while the others go on. Each broker that it drops must have left the ISR.
    void place(ReplicaPlacement wanted)
    {
        setPlacement(std::move(wanted));
        if (m_replication)
            m_replication->matchAssignment();
    }

    [[nodiscard]] LeaderEpochs epochs() const override
    {
        return m_replication && m_replication->leader() ? m_replication->leader()->epochs() : LeaderEpochs{};
    }

    void configure(const TopicSettings& settings, int partitionCount) override
    {
        SegmentedPartition::configure(settings, partitionCount);
        if (m_replication)
            m_replication->setConfig(config());
    }

    Result<void> checkLeader() const override
    {
        if (auto online = checkOnline(); !online)
            return online;
        const auto led = m_replication->checkLeader();
        return led ? led : offline(led.error().message);
    }

    void close() override
    {
        if (m_replication)
            m_replication->close();
    }

    void crash() override
    {
        SegmentedPartition::crash();
        if (m_replication)
            m_replication->crashLeader();
    }

private:
    Result<void> openLog(bool mayRepair) override
    {
        if (!m_replication)
            m_replication = std::make_unique<Replication>(*this);
        return m_replication->load(config(), mayRepair);
    }

    void closeLog() override
    {
        m_replication.reset();
        SegmentedPartition::closeLog();
    }

    bool refreshLog() override { return m_replication && m_replication->refresh(); }
    void describeLeader(PartitionInfo& info) const override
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

    Result<int> prepareToAppend() override
    {
        return SegmentedPartition::prepareToAppend().then([this] { return m_replication->prepareLeader(); });
    }

    std::unique_ptr<Replication> m_replication;
};

} // namespace minikafka
