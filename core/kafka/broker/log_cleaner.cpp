#include "core/kafka/broker/log_cleaner.h"

#include "core/kafka/log/segments/compaction.h"
#include "core/kafka/log/segments/retention.h"
#include "core/kafka/partition/replication.h"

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

/// Compaction must also stay below every undecided transaction. Its records may yet be aborted, and so replace nothing.
Offset compactableEnd(const Partition& partition, const SegmentedLog& log, std::optional<int> follower)
{
    const Offset settled = settledEnd(partition, follower);
    return std::min(settled, log.transactions().firstUnstableOffset(settled).value_or(settled));
}

/// Whether an automatic round would find any work to do.
bool needsCleaning(const Partition& partition, TimestampMs now, std::optional<int> follower = {})
{
    const auto log = partition.checkLeader() ? logOn(partition, follower) : nullptr;
    const Offset limit = settledEnd(partition, follower);
    return log
           && ((!follower && reasonToExpire(*log, now, limit))
               || Compaction::isDue(*log, now, compactableEnd(partition, *log, follower))
               || (log->isWritable() && log->hasUnsyncedClosed()));
}

/// One round on one log. If `origin` is the broker itself, it compacts only if that is due, and emits events only for
/// changes. Each step updates `outcome`.
class Cleaning {
public:
    Cleaning(LogManager& logs, std::shared_ptr<Partition> partition, Maintenance maintenance, Origin origin,
             std::optional<int> follower)
        : m_logs(logs)
        , m_partition(std::move(partition))
        , m_maintenance(maintenance)
        , m_origin(origin)
        , m_follower(follower)
    {
    }

    const std::shared_ptr<MaintenanceResponse> outcome = std::make_shared<MaintenanceResponse>();

    /// Does a little of the work, and returns whether all of it is done.
    Result<bool> step()
    {
        if (auto usable = checkLog(); !usable)
            return fail(usable.error());
        auto isDone = m_phase == Phase::Expire ? expireOne() : m_phase == Phase::Sync ? syncOne() : compactSome();
        outcome->partition = m_partition->info();
        return isDone;
    }

private:
    enum class Phase { Expire, Sync, Compact };

    Result<void> checkLog()
    {
        // Somebody may have edited topic.json, and then we must not expire records by the old settings.
        const auto& [name, number] = m_partition->where();
        if (const auto topic = m_logs.known(name);
            topic && topic->partition(number) == m_partition && !topic->refresh(Needs::Log, number))
            return fail(ErrorCode::NotFound, "Topic ", name, " is gone.");
        std::shared_ptr<SegmentedLog> current;
        const auto open = [&] { return assignOrFail(current, m_partition->writableSegments()); };
        if (auto opened = m_logs.folder().runWithRoom(open); !opened) // The log may have to be recovered first.
            return opened;
        if (m_follower)
            current = logOn(*m_partition, m_follower);
        if (!current)
            return fail(ErrorCode::Unavailable, "Broker ", m_follower.value_or(0), " no longer follows.");
        if (!m_log) {
            m_log = current;
            m_end = m_log->logEndOffset();
            m_expired.offsets = {m_log->logStartOffset(), m_log->logStartOffset()};
        }
        if (m_log != current || (m_compaction && m_compaction->report().range.first != m_log->logStartOffset()))
            return fail(ErrorCode::Unavailable, "The files of ", name, " were changed in the middle of it. Try again.");
        return {};
    }

    Result<bool> expireOne()
    {
        const bool mayExpire = m_maintenance != Maintenance::Compact && m_log->config().deletes;
        const auto cause = mayExpire && m_log->logStartOffset() < m_end
                               ? reasonToExpire(*m_log, m_context.clock.now(), settledEnd(*m_partition, {}))
                               : std::nullopt;
        const SegmentInfo oldest = m_log->infoOf(0);
        const auto removed
            = cause ? m_logs.folder().runWithRoom([this] { return m_log->removeOldestSegment(); }) : Result<void>{};
        if (cause && removed) {
            m_expired.offsets.end = oldest.offsets.end;
            m_expired.cause = *cause;
            ++m_expired.segments;
            m_expired.bytes += oldest.sizeBytes;
            outcome->expiredRecords = m_expired.records += oldest.recordCount;
            return false;
        }
        m_expired.hasLimit = m_log->config().retentionBytes >= 0 || m_log->config().retentionMs >= 0;
        if (mayExpire && (wasAsked() || m_expired.segments > 0))
            m_context.announce(m_origin, m_partition->where(), m_expired);
        if (m_partition->replication())
            m_partition->replication()->wakeFollowers();
        m_phase = Phase::Sync;
        return removed ? Result<bool>(m_maintenance == Maintenance::Expire) : fail(removed.error());
    }

    Result<bool> syncOne()
    {
        auto isAllSynced = m_log->syncNextClosed(m_end);
        if (!isAllSynced || !*isAllSynced)
            return isAllSynced;
        // Compaction makes gaps, and recovery accepts a gap only below the recovery point.
        if (auto recorded = m_log->checkpoint(); !recorded)
            return fail(recorded.error());
        if (wasAsked()
                ? !m_log->config().compacts
                : !Compaction::isDue(*m_log, m_context.clock.now(), compactableEnd(*m_partition, *m_log, m_follower)))
            return true;
        m_compaction = std::make_unique<Compaction>(*m_log, m_context.clock.now(), Compaction::usualMapBytes,
                                                    compactableEnd(*m_partition, *m_log, m_follower));
        m_phase = Phase::Compact;
        return false;
    }

    Result<bool> compactSome()
    {
        auto isDone = m_compaction->step();
        if (!isDone || !*isDone)
            return isDone;
        std::ignore = m_log->checkpoint(); // Without it, the next start reads the new segments once.
        if (m_follower)
            return true;
        const auto report = std::make_shared<CompactionReport>(m_compaction->report());
        report->logEnd = m_log->logEndOffset();
        outcome->compactedRecords = report->removed;
        if (report->removed > 0)
            m_partition->lastCompaction = report;
        if (wasAsked() || report->removed > 0)
            m_context.announce(m_origin, m_partition->where(), event::Compacted{report});
        return true;
    }

    [[nodiscard]] bool wasAsked() const { return m_origin != Origin::Broker; }

    LogManager& m_logs;
    BrokerContext& m_context = m_logs.context();
    std::shared_ptr<Partition> m_partition;
    Maintenance m_maintenance;
    Origin m_origin;
    std::optional<int> m_follower; ///< A follower's cleaning emits no event, since it repeats the leader's.

    Phase m_phase = m_follower ? Phase::Sync : Phase::Expire;
    std::shared_ptr<SegmentedLog> m_log;
    Offset m_end = 0; ///< The log end when the round began. Later records are left for the next round.
    event::Expired m_expired;
    std::unique_ptr<Compaction> m_compaction;
};

} // namespace

void LogCleaner::observe(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    const auto* created = event.as<event::TopicCreated>();
    const bool hasSegments
        = event.as<event::Converted>() || (loaded && loaded->options.format) || (created && created->options.format);
    if (hasSegments && !m_context.isSandbox && !m_timer.isPending())
        m_timer = m_context.clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
}

void LogCleaner::clean(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
                       Reply<MaintenanceResponse> reply)
{
    if (maintenance != Maintenance::Expire) // Followers have no retention. They drop what the leader has dropped.
        cleanFollowers(partition, maintenance, origin);
    addTask(partition, maintenance, origin, {}, std::move(reply));
}

void LogCleaner::cleanWhatIsDue()
{
    m_timer = m_context.clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
    if (!m_tasks.isIdle() || !m_logs.folder().checkWritable())
        return;
    m_logs.folder().refillReserve();

    Partitions partitions = m_logs.allPartitions();
    for (const auto& topic : m_logs.internalTopics())
        partitions.push_back(topic->partition(0));
    for (const auto& partition : partitions) {
        cleanFollowers(partition, Maintenance::Clean, Origin::Broker);
        if (!needsCleaning(*partition, m_context.clock.now()))
            continue;
        addTask(partition, Maintenance::Clean, Origin::Broker, {}, [this, partition](const auto& done) {
            const bool isNews
                = !done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound;
            const std::string problem = isNews ? "It could not be cleaned. " + done.error().message : "";
            m_context.reportOnce(partition->where(), problem, partition->cleaningProblem);
        });
    }
}

void LogCleaner::cleanFollowers(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin)
{
    for (const int follower : partition->replication() ? partition->replication()->followers().list() : Assignment{}) {
        if (origin != Origin::Broker || needsCleaning(*partition, m_context.clock.now(), follower))
            addTask(partition, maintenance, origin, follower, [](const auto&) {}); // If it fails, the next round tries.
    }
}

void LogCleaner::addTask(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
                         std::optional<int> follower, Reply<MaintenanceResponse> reply)
{
    auto task = std::make_shared<Cleaning>(m_logs, partition, maintenance, origin, follower);
    const auto outcome = task->outcome;
    m_tasks.add([task = std::move(task)] { return task->step(); },
                [outcome, reply = std::move(reply)](const Result<void>& done) {
                    reply(done ? Result<MaintenanceResponse>(*outcome) : fail(done.error()));
                });
}

} // namespace minikafka
