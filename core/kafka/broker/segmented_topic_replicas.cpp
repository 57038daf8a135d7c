// Which broker serves a partition of segments. With one copy that is simply whether its broker runs. With several, it
// is all left to a ReplicaSet.
#include "core/base/text/text.h"
#include "core/kafka/broker/placement.h"
#include "core/kafka/broker/segmented_topic.h"
#include "core/kafka/partition/replica_set.h"

namespace minikafka {

Result<void> SegmentedTopic::openReplicas()
{
    if (!m_replicas) {
        m_replicas = std::make_shared<ReplicaSet>(*m_context, folder(), where(), m_assignment,
                                                  [this](std::shared_ptr<SegmentedLog> front) {
                                                      if (std::exchange(m_log, front) != front)
                                                          countLoad();
                                                  });
    }
    auto loaded = m_replicas->load(LogConfig(m_settings), m_mayRepair);
    if (!loaded)
        dropLog();
    return loaded;
}

void SegmentedTopic::dropLog()
{
    m_replicas.reset();
    m_log.reset();
}

void SegmentedTopic::setAssignment(const Assignment& assignment)
{
    if (!m_context || assignment == m_assignment)
        return;
    close();
    dropLog();
    m_assignment = assignment;
    for (const int broker : assignment)
        m_context->registry.include(broker);
}

std::vector<Assignment> SegmentedTopic::assignments() const
{
    std::vector<Assignment> all{m_assignment};
    for (std::size_t index = 0; index < m_others.size(); ++index)
        all.push_back(other(index).m_assignment);
    return all;
}

Result<void> SegmentedTopic::addReplicas(int count)
{
    if (auto valid = checkReplicaCount(count); !valid)
        return valid;
    std::vector<Assignment> wider = assignments();
    for (Assignment& it : wider)
        it = controller::widened(it, count, m_context ? m_context->registry.count() : count);
    auto done = grow(wider);
    if (!m_log)
        load(true);
    return done;
}

bool SegmentedTopic::isHomeStopped() const
{
    return m_context && !m_replicas && m_context->registry.at(m_assignment.front()).isStopped;
}

Result<void> SegmentedTopic::checkLeader() const
{
    if (auto online = checkOnline(); !online)
        return online;
    if (isHomeStopped())
        return offline(concat("Its only copy is on Broker ", m_assignment.front(), ", which is stopped."));
    const auto led = m_replicas ? m_replicas->checkLeader() : Result<void>{};
    return led ? led : offline(led.error().message);
}

void SegmentedTopic::allowWriting()
{
    if (m_replicas && !m_mayRepair)
        load(true);
}

void SegmentedTopic::noticeBroker(int id)
{
    if (!m_context || !BrokerSet(m_assignment).contains(id))
        return;
    allowWriting();
    if (m_replicas && !m_replicas->refresh())
        m_replicas->review();
    m_context->changed(where());
}

void SegmentedTopic::describeReplicas(PartitionInfo& partition) const
{
    partition.replicas = m_assignment;
    if (m_replicas) {
        const Leadership& state = m_replicas->state();
        partition.highWatermark
            = std::clamp(m_replicas->highWatermark(), partition.logStartOffset, partition.logEndOffset);
        partition.leader = m_replicas->hasLeader() ? state.leader : std::nullopt;
        partition.leaderEpoch = state.epoch;
        partition.inSync = state.inSync;
        partition.eligible = state.eligible;
    } else if (!isHomeStopped()) {
        partition.leader = m_assignment.front();
        partition.inSync = {m_assignment.front()};
    }
    partition.isOffline = partition.isOffline || !partition.leader;
}

std::shared_ptr<SegmentedLog> SegmentedTopic::logOn(std::optional<int> follower) const
{
    if (!follower)
        return m_log;
    return m_replicas && m_replicas->followers().contains(*follower) ? m_replicas->logOf(*follower) : nullptr;
}

Offset SegmentedTopic::settledEnd(std::optional<int> follower) const
{
    return !m_replicas ? INT64_MAX : follower ? m_replicas->settledEndOf(*follower) : m_replicas->highWatermark();
}

/// Only the end of a long log is read. A retry is never far behind.
void SegmentedTopic::recallProducers(ProducerStateManager& producers)
{
    constexpr double mostBytes = 32 << 20;
    const auto length = static_cast<double>(m_log->logEndOffset() - m_log->logStartOffset());
    const double share = std::min(mostBytes / static_cast<double>(m_log->sizeBytes() + 1), 1.0);
    const Offset from = std::max(m_log->logEndOffset() - static_cast<Offset>(length * share), m_log->logStartOffset());
    // A gap or damage may have held some producer's last batch. Better not to know it: then it may go on anywhere.
    Offset next = from;
    std::ignore = m_log->walk(from, [&](const StoredBatch& batch) {
        if (std::exchange(next, batch.offsets.end) < batch.offsets.first || !batch.isSound())
            producers = {};
        if (batch.isSound())
            producers.note(batch.header.producer(), batch.offsets.end - batch.offsets.first, batch.offsets.first);
        return true;
    });
    if (next < m_log->logEndOffset())
        producers = {};
}

} // namespace minikafka
