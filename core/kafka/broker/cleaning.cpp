#include "core/kafka/broker/cleaning.h"

#include "core/base/text/text.h"
#include "core/kafka/log/segments/retention.h"
#include "core/kafka/partition/replication.h"

#include <tuple>

namespace minikafka {

namespace {

/// The log of `follower`, or the leader's log if no follower is given. Null if that broker is not following.
std::shared_ptr<SegmentedLog> logOn(const Partition& partition, std::optional<int> follower)
{
    const Replication* replication = partition.replication();
    if (!follower)
        return partition.segments();
    return replication && replication->followers().contains(*follower) ? replication->replicas().on(*follower).log()
                                                                       : nullptr;
}

/// Retention and compaction must stay below this offset, because a leader change may still truncate the log above it.
Offset settledEnd(const Partition& partition, std::optional<int> follower)
{
    const Replication* replication = partition.replication();
    if (!replication)
        return INT64_MAX;
    return follower ? replication->settledEndOf(*follower) : replication->highWatermark();
}

} // namespace

bool Cleaning::isDue(const Partition& partition, TimestampMs now, std::optional<int> follower)
{
    const auto log = partition.checkLeader() ? logOn(partition, follower) : nullptr;
    const Offset limit = settledEnd(partition, follower);
    return log
           && ((!follower && reasonToExpire(*log, now, limit)) || Compaction::isDue(*log, now, limit)
               || (log->isWritable() && log->hasUnsyncedClosed()));
}

Cleaning::Cleaning(BrokerContext& context, LogManager& logs, std::shared_ptr<Partition> partition,
                   Maintenance maintenance, Origin origin, std::shared_ptr<MaintenanceResponse> outcome,
                   std::optional<int> follower)
    : m_context(context)
    , m_logs(logs)
    , m_partition(std::move(partition))
    , m_maintenance(maintenance)
    , m_origin(origin)
    , m_outcome(std::move(outcome))
    , m_follower(follower)
    , m_phase(follower ? Phase::Sync : Phase::Expire)
{
}

Result<bool> Cleaning::step()
{
    if (auto usable = checkLog(); !usable)
        return fail(usable.error());
    auto isDone = m_phase == Phase::Expire ? expireOne() : m_phase == Phase::Sync ? syncOne() : compactSome();
    m_outcome->partition = m_partition->info();
    return isDone;
}

Result<void> Cleaning::checkLog()
{
    // Somebody may have edited topic.json, and then we must not expire records by the old settings.
    const auto& [name, number] = m_partition->where();
    if (const auto topic = m_logs.known(name);
        topic && topic->partition(number) == m_partition && !topic->refresh(Needs::Log, number))
        return fail(ErrorCode::NotFound, concat("Topic ", name, " is gone."));
    Result<std::shared_ptr<SegmentedLog>> current;
    std::ignore = m_logs.reserve().runWithRoom([&] { // The log may have to be recovered first.
        current = m_partition->writableSegments();
        return current ? Result<void>{} : fail(current.error());
    });
    if (!current)
        return fail(current.error());
    if (m_follower)
        current = logOn(*m_partition, m_follower);
    if (!*current)
        return fail(ErrorCode::Unavailable, concat("Broker ", m_follower.value_or(0), " no longer follows."));
    if (!m_log) {
        m_log = *current;
        m_end = m_log->logEndOffset();
        m_expired.offsets = {m_log->logStartOffset(), m_log->logStartOffset()};
    }
    if (m_log != *current || (m_compaction && m_compaction->report().range.first != m_log->logStartOffset()))
        return fail(ErrorCode::Unavailable,
                    concat("The files of ", name, " were changed in the middle of it. Try again."));
    return {};
}

Result<bool> Cleaning::expireOne()
{
    const bool mayExpire = m_maintenance != Maintenance::Compact && m_log->config().deletes;
    const auto cause = mayExpire && m_log->logStartOffset() < m_end
                           ? reasonToExpire(*m_log, m_context.clock.now(), settledEnd(*m_partition, {}))
                           : std::nullopt;
    const SegmentInfo oldest = m_log->infoOf(0);
    const auto removed
        = cause ? m_logs.reserve().runWithRoom([this] { return m_log->removeOldestSegment(); }) : Result<void>{};
    if (cause && removed) {
        m_expired.offsets.end = oldest.offsets.end;
        m_expired.cause = *cause;
        ++m_expired.segments;
        m_expired.bytes += oldest.sizeBytes;
        m_outcome->expiredRecords = m_expired.records += oldest.recordCount;
        return false;
    }
    if (mayExpire)
        announceExpiry();
    if (m_partition->replication())
        m_partition->replication()->wakeFollowers();
    m_phase = Phase::Sync;
    return removed ? Result<bool>(m_maintenance == Maintenance::Expire) : fail(removed.error());
}

void Cleaning::announceExpiry()
{
    m_expired.hasLimit = m_log->config().retentionBytes >= 0 || m_log->config().retentionMs >= 0;
    if (wasAsked() || m_expired.segments > 0)
        m_context.events({m_origin, m_partition->where(), {}, m_expired});
}

Result<bool> Cleaning::syncOne()
{
    auto isAllSynced = m_log->syncNextClosed(m_end);
    if (!isAllSynced || !*isAllSynced)
        return isAllSynced;
    // Compaction makes gaps, and recovery accepts a gap only below the recovery point.
    if (auto recorded = m_log->checkpoint(); !recorded)
        return fail(recorded.error());
    if (wasAsked() ? !m_log->config().compacts
                   : !Compaction::isDue(*m_log, m_context.clock.now(), settledEnd(*m_partition, m_follower)))
        return true;
    m_compaction = std::make_unique<Compaction>(*m_log, m_context.clock.now(), Compaction::usualMapBytes,
                                                settledEnd(*m_partition, m_follower));
    m_phase = Phase::Compact;
    return false;
}

Result<bool> Cleaning::compactSome()
{
    auto isDone = m_compaction->step();
    if (!isDone || !*isDone)
        return isDone;
    std::ignore = m_log->checkpoint(); // Without it, the next start reads the new segments once.
    if (m_follower)
        return true;
    const auto report = std::make_shared<CompactionReport>(m_compaction->report());
    report->logEnd = m_log->logEndOffset();
    m_outcome->compactedRecords = report->removed;
    if (report->removed > 0)
        m_partition->lastCompaction = report;
    if (wasAsked() || report->removed > 0)
        m_context.events({m_origin, m_partition->where(), {}, event::Compacted{report}});
    return true;
}

} // namespace minikafka
