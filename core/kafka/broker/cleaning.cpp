#include "core/kafka/broker/cleaning.h"

#include "core/base/text/text.h"
#include "core/kafka/log/segments/retention.h"
#include "core/kafka/partition/replica_set.h"

#include <tuple>

namespace minikafka {

bool Cleaning::isDue(const SegmentedTopic& topic, TimestampMs now, std::optional<int> follower)
{
    const auto log = topic.checkLeader() ? topic.logOn(follower) : nullptr;
    const Offset limit = topic.settledEnd(follower);
    return log
           && ((!follower && reasonToExpire(*log, now, limit)) || Compaction::isDue(*log, now, limit)
               || (log->isWritable() && log->hasUnsyncedClosed()));
}

Cleaning::Cleaning(std::shared_ptr<SegmentedTopic> topic, Maintenance maintenance, Origin origin, const Clock& clock,
                   DiskReserve& reserve, const EventSink& events, std::shared_ptr<MaintenanceResponse> outcome,
                   std::optional<int> follower)
    : m_topic(std::move(topic))
    , m_maintenance(maintenance)
    , m_origin(origin)
    , m_clock(clock)
    , m_reserve(reserve)
    , m_events(events)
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
    m_outcome->partition = m_topic->partition();
    return isDone;
}

Result<void> Cleaning::checkLog()
{
    if (!m_topic->refresh(Needs::Log))
        return fail(ErrorCode::NotFound, concat("Topic ", m_topic->name(), " is gone."));
    Result<std::shared_ptr<SegmentedLog>> current;
    std::ignore = m_reserve.runWithRoom([&] { // The log may have to be recovered first.
        current = m_topic->writableLog();
        return current ? Result<void>{} : fail(current.error());
    });
    if (!current)
        return fail(current.error());
    if (m_follower)
        current = m_topic->logOn(m_follower);
    if (!*current)
        return fail(ErrorCode::Unavailable, concat("Broker ", m_follower.value_or(0), " no longer follows."));
    if (!m_log) {
        m_log = *current;
        m_end = m_log->logEndOffset();
        m_expired.offsets = {m_log->logStartOffset(), m_log->logStartOffset()};
    }
    if (m_log != *current || (m_compaction && m_compaction->report().range.first != m_log->logStartOffset()))
        return fail(ErrorCode::Unavailable,
                    concat("The files of ", m_topic->name(), " were changed in the middle of it. Try again."));
    return {};
}

Result<bool> Cleaning::expireOne()
{
    const bool mayExpire = m_maintenance != Maintenance::Compact && m_log->config().deletes;
    const auto cause = mayExpire && m_log->logStartOffset() < m_end
                           ? reasonToExpire(*m_log, m_clock.now(), m_topic->settledEnd({}))
                           : std::nullopt;
    const SegmentInfo oldest = m_log->infoOf(0);
    const auto removed = cause ? m_reserve.runWithRoom([this] { return expireOldestSegment(*m_log); }) : Result<void>{};
    if (cause && removed) {
        m_expired.offsets.end = oldest.offsets.end;
        m_expired.cause = *cause;
        ++m_expired.segments;
        m_expired.bytes += oldest.sizeBytes;
        m_outcome->expiredRecords = m_expired.records += oldest.recordCount;
        return false;
    }
    if (mayExpire)
        tellOfExpiry();
    if (m_topic->replicas())
        m_topic->replicas()->followLeader();
    m_phase = Phase::Sync;
    return removed ? Result<bool>(m_maintenance == Maintenance::Expire) : fail(removed.error());
}

void Cleaning::tellOfExpiry()
{
    m_expired.hasLimit = m_log->config().retentionBytes >= 0 || m_log->config().retentionMs >= 0;
    if (wasAsked() || m_expired.segments > 0)
        m_events({m_origin, m_topic->where(), {}, m_expired});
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
                   : !Compaction::isDue(*m_log, m_clock.now(), m_topic->settledEnd(m_follower)))
        return true;
    m_compaction = std::make_unique<Compaction>(*m_log, m_clock.now(), Compaction::usualMapBytes,
                                                m_topic->settledEnd(m_follower));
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
        m_topic->lastCompaction = report;
    if (wasAsked() || report->removed > 0)
        m_events({m_origin, m_topic->where(), {}, event::Compacted{report}});
    return true;
}

} // namespace minikafka
