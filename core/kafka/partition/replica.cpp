#include "core/kafka/partition/replica.h"

#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

/// How many offsets hold a record or a marker. The others are gaps.
std::int64_t filledOffsetsOf(const SegmentedLog& log)
{
    return log.recordCount() + log.transactions().markerCount();
}

} // namespace

ReportProblem Replica::reporter() const
{
    // The lambda captures by value, because a task can keep the log alive for longer than this object.
    return [&context = m_context, where = m_partition.where(), broker = m_broker](const std::string& problem) {
        context.reportProblem(where, concat("On Broker ", broker, ": ", problem));
    };
}

void Replica::crash()
{
    if (m_log)
        m_endBeforeCrash = end();
    m_log.reset();
}

Result<void> Replica::open(const Path& folder, const LogConfig& config, bool mayRepair)
{
    m_log.reset();
    auto log = SegmentedLog::openAtLeastToRead(m_context.disk, folder, config, mayRepair, reporter());
    auto loaded = assignOrFail(m_log, std::move(log)).then([this] { return loadEpochs(); });
    if (!loaded)
        m_log.reset();
    return loaded;
}

Result<void> Replica::loadEpochs()
{
    constexpr std::int64_t maxBytes = std::int64_t(16) << 20;
    const auto saved = readWhole(m_context.disk, m_log->folder() / LeaderEpochs::fileName, maxBytes);
    const auto text = saved ? decodeStoredText(*saved) : saved;
    m_stored = text ? LeaderEpochs::parse(*text) : std::nullopt;
    m_epochs = m_stored.value_or(LeaderEpochs{}).before(end());

    // If the epoch file is missing, or out of date after a power cut, the epochs are rebuilt from the batches.
    bool isRight = m_stored.has_value();
    auto walked = m_log->walk(end() - 1, [&](const StoredBatch& last) {
        isRight = isRight && (!last.isSound() || last.header.leaderEpoch == m_epochs.epochAt(last.offsets.first));
        return false;
    });
    if (!walked || isRight)
        return walked;
    m_epochs = {};
    return m_log->walk(m_log->logStartOffset(), [&](const StoredBatch& batch) {
        if (batch.isSound())
            m_epochs.begin(std::max(batch.header.leaderEpoch, 0), m_epochs.entries().empty() ? 0 : batch.offsets.first);
        return true;
    });
}

Result<void> Replica::storeEpochs(const LeaderEpochs& epochs)
{
    if (m_stored == epochs)
        return {};
    m_stored.reset();
    const bool isSynced = m_context.durability == Durability::Synced || m_log->config().flushMessages == 1;
    auto stored = replaceFile(m_context.disk, m_log->folder() / LeaderEpochs::fileName, epochs.text(),
                              isSynced ? Durability::Synced : Durability::Written);
    if (stored)
        m_stored = epochs;
    return stored;
}

Offset Replica::agreedEndWith(const Replica& leader) const
{
    // A log whose records have all expired cannot differ from the leader's.
    if (m_log->logStartOffset() == end() && end() <= leader.end() && m_epochs.entries().empty())
        return end();
    return agreedEnd(leader.m_epochs, leader.end(), m_epochs, end());
}

bool Replica::hasLostSomeOf(const Replica& other) const
{
    const auto hasHoles = [](const SegmentedLog& log) {
        return !log.knownDamage().empty() || filledOffsetsOf(log) != log.logEndOffset() - log.logStartOffset();
    };
    const LogConfig& config = m_log->config();
    const bool expires = config.retentionBytes >= 0 || config.retentionMs >= 0;
    if (config.compacts || hasHoles(*other.m_log) || other.m_log->recordCount() == 0)
        return false;
    return hasHoles(*m_log) || (!expires && m_log->logStartOffset() > other.m_log->logStartOffset());
}

Result<void> Replica::lead(int epoch)
{
    m_epochs.begin(epoch, end());
    return m_log->isWritable() ? storeEpochs(m_epochs) : Result<void>{};
}

Result<void> Replica::copyFrom(const Replica& leader, Offset upTo, std::string_view fresh)
{
    SegmentedLog& source = *leader.m_log;
    const Offset before = end();
    const std::int64_t filledBefore = filledOffsetsOf(*m_log);
    upTo = std::max(upTo, source.logStartOffset());

    auto done = storeEpochs(leader.m_epochs.before(upTo)).then([&] { return matchSegments(leader); });
    // The leader need not read back what it has just written: it answers the waiting fetch from memory.
    const bool isFresh = !fresh.empty() && BatchHeader::read(fresh).baseOffset == end();
    done = done.then([&] { return isFresh ? append(fresh) : copyStored(source, upTo); });
    m_epochs = leader.m_epochs.before(end());
    if (!done)
        return done;

    // Compaction on the leader leaves gaps. Recovery accepts a gap only below the recovery point, so checkpoint now.
    if (end() - before != filledOffsetsOf(*m_log) - filledBefore)
        return m_log->close();
    const bool isDue = m_context.durability == Durability::Synced || m_log->isDueForSync();
    return isDue ? m_log->sync() : done;
}

Result<void> Replica::copyStored(SegmentedLog& source, Offset upTo)
{
    std::string batches;
    std::int64_t taken = 0;
    Offset reached = end();
    bool isFull = false;
    auto done = source.walk(end(), [&](const StoredBatch& batch) -> Result<bool> {
        isFull = taken >= maxFetchBytes;
        if (isFull || batch.offsets.first >= upTo)
            return false;
        if (!batch.isSound())
            return true; // The leader has reported the damage. This replica gets a gap there, and continues after it.

        const Offset segment = source.infoOf(source.segmentNumberOf(batch.offsets.first)).offsets.first;
        if (segment >= reached && segment > m_log->active().baseOffset()) {
            if (auto rolled = append(std::exchange(batches, {})).then([&] { return m_log->roll(segment); }); !rolled)
                return fail(rolled.error());
        }
        batches += batch.bytes;
        taken += batch.sizeBytes;
        reached = batch.offsets.end;
        return true;
    });
    done = done.then([&] { return append(batches); });
    return done && !isFull && end() < upTo ? m_log->roll(upTo) : done; // A gap at the end needs a new segment.
}

Result<void> Replica::append(std::string_view batches)
{
    const auto appended = batches.empty() ? Result<AppendResult>() : m_log->append(batches);
    return appended ? Result<void>{} : fail(appended.error());
}

Result<void> Replica::matchSegments(const Replica& leader)
{
    const SegmentedLog& source = *leader.m_log;
    const Offset theirs = source.infoOf(source.segmentNumberOf(end())).offsets.first;
    // If the next records that this follower needs have expired on the leader, it continues at the leader's log start.
    auto done = theirs >= end() ? m_log->roll(theirs) : Result<void>{};
    while (done && m_log->segments().size() > 1 && m_log->infoOf(0).offsets.end <= source.logStartOffset())
        done = m_log->removeOldestSegment();
    return done;
}

Result<void> Replica::cutAt(Offset offset)
{
    const Path folder = m_log->folder();
    const LogConfig config = m_log->config();
    auto cut = m_log->truncateFiles(offset);

    // Opening the log rebuilds its indexes and checkpoint. After a truncation that is expected, so it is not reported.
    const auto isOpening = std::make_shared<bool>(true);
    const auto reportLater = [isOpening, report = reporter()](std::string problem) {
        if (!*isOpening)
            report(std::move(problem));
    };
    m_log.reset();
    if (auto opened = assignOrFail(m_log, SegmentedLog::open(m_context.disk, folder, config, true, reportLater));
        !opened)
        return opened;
    *isOpening = false;
    m_epochs = m_epochs.before(end());
    return cut ? storeEpochs(m_epochs) : cut;
}

} // namespace minikafka
