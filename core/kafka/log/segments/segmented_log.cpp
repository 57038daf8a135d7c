// Creating, appending and rolling.
#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

Result<void> SegmentedLog::createFiles(FileSystem& disk, const Path& folder)
{
    LogSegment first(disk, folder, 0);
    const auto firstState = [&] { return disk.state(first.path()).value_or(FileState{}); };
    return disk.makeFolder(folder)
        .then([&] { return first.create(); })
        .then([&] { return first.rewriteIndexes(); })
        .then([&] { return disk.syncFolder(folder); })
        .then([&] { return Checkpoint{.segments = {{0, {first.summary(), firstState()}}}}.store(disk, folder); });
}

Result<AppendResult> SegmentedLog::append(std::string_view batches)
{
    AppendResult result{{logEndOffset(), logEndOffset()}, std::ssize(batches)};
    const std::int64_t before = recordCount();
    bool isTransactional = false;
    if (auto stored = allOrNothing([&] { return writeRolling(batches, result, isTransactional); }); !stored)
        return fail(stored.error());
    if (isTransactional)
        noteTransactions(batches);
    m_unsyncedRecords += recordCount() - before;
    result.offsets.end = logEndOffset();
    return result;
}

/// Makes one write for each segment that receives some of the batches.
Result<void> SegmentedLog::writeRolling(std::string_view batches, AppendResult& result, bool& isTransactional)
{
    std::size_t noted = 0;
    while (noted < batches.size()) {
        const BatchHeader header = BatchHeader::read(batches.substr(noted));
        if (!header.isPlausible() || header.baseOffset < logEndOffset())
            return fail(ErrorCode::TooLarge, "A segment cannot hold a batch of that size at offset ", header.baseOffset,
                        ".");
        if (const auto cause = reasonToRoll(header)) {
            const auto written = active().write(batches.substr(0, noted));
            if (auto rolled = written.then([&] { return startSegment(header.baseOffset); }); !rolled)
                return rolled;
            batches.remove_prefix(std::exchange(noted, 0));
            ++result.batches.rolls;
            result.batches.rollCause = *cause;
        }
        active().note(header, m_config.indexIntervalBytes);
        noted += static_cast<std::size_t>(header.sizeBytes());
        ++result.batches.count;
        result.batches.codec = header.codec();
        isTransactional = isTransactional || header.isTransactional();
    }
    return active().write(batches);
}

void SegmentedLog::noteTransactions(std::string_view batches)
{
    for (const std::string_view batch : splitBatches(batches)) {
        const BatchHeader header = BatchHeader::read(batch);
        m_unsyncedRecords += header.isControl() ? 1 : 0; // For flush.messages, a marker counts as a record.
        if (const auto aborted = header.isTransactional() ? m_transactions.note(batch) : std::nullopt)
            m_segments[segmentNumberOf(header.baseOffset)]->storeAbort(*aborted);
    }
}

/// A roll is decided when a batch arrives, so a log that nobody writes to never rolls.
std::optional<RollCause> SegmentedLog::reasonToRoll(const BatchHeader& next) const
{
    constexpr std::int64_t maxIndexEntries = (10 << 20) / 12; // Kafka's segment.index.bytes.
    const SegmentSummary& it = active().summary();
    const std::int64_t size = it.sizeBytes + next.sizeBytes();
    if (size > INT32_MAX || next.nextOffset() - it.baseOffset > LogSegment::maxOffsets
        || it.offsetEntries >= maxIndexEntries)
        return RollCause::Size;
    // Kafka refuses a batch larger than a segment. Our segments may be tiny, so such a batch gets its own segment.
    if (it.sizeBytes == 0 || m_segments.size() >= maxSegments)
        return std::nullopt;
    if (size > m_config.segmentBytes)
        return RollCause::Size;
    const std::int64_t maxAge
        = m_config.compacts ? std::min(m_config.segmentMs, m_config.maxCompactionLagMs) : m_config.segmentMs;
    if (it.firstTimestamp >= 0 && next.maxTimestamp >= 0 && next.maxTimestamp - it.firstTimestamp > maxAge)
        return RollCause::Age;
    return std::nullopt;
}

Result<void> SegmentedLog::roll(Offset baseOffset)
{
    if (baseOffset == active().baseOffset())
        return {};
    return allOrNothing([&] { return startSegment(baseOffset); });
}

Result<void> SegmentedLog::startSegment(Offset baseOffset)
{
    if (!baseOffsetOf(segmentFileName(baseOffset)))
        return fail(ErrorCode::TooLarge, "A segment cannot start at offset ", baseOffset, ".");
    active().seal();
    const auto sealed = active().write({});
    m_closedRecords = recordCount();
    m_closedBytes = sizeBytes();
    m_closedBatches = batchCount();
    m_hasUnsyncedNames = true;
    m_segments.push_back(std::make_unique<LogSegment>(m_disk, m_folder, baseOffset));
    const auto created = sealed.then([this] { return active().create(); });
    if (const auto indexed = created.then([this] { return active().rewriteIndexes(); }); !indexed)
        return fail(indexed.error());
    if (m_segments.size() == maxSegments)
        m_report(concat("The limit is ", counted(maxSegments, "segment"),
                        " in a log, so this one grows until retention or compaction makes room."));
    return {};
}

Result<void> SegmentedLog::allOrNothing(const std::function<Result<void>()>& change)
{
    if (auto writable = checkWritable(); !writable)
        return writable;
    const std::size_t count = m_segments.size();
    const SegmentSummary summary = active().summary();
    m_matchesCheckpoint = false;
    auto changed = change();

    if (!changed) {
        Result<void> undone;
        const bool hasRolled = m_segments.size() > count;
        for (; m_segments.size() > count; m_segments.pop_back())
            undone = undone ? active().removeFiles() : undone;
        // A removed segment that came back after a power cut would claim offsets that we are about to give out.
        if (undone && hasRolled)
            undone = m_disk.syncFolder(m_folder);
        if (auto restored = active().rollBack(summary); undone)
            undone = restored;
        recount();
        if (!undone)
            return goOffline(undone.error());
    }
    if (m_segments.size() != count || !changed) {
        rememberFiles();
    } else if (const auto file = active().file()) {
        m_knownActive.modifiedNs = (*file)->state().value_or(m_knownActive).modifiedNs;
        m_knownActive.sizeBytes = active().summary().sizeBytes;
    }
    return changed;
}

Result<void> SegmentedLog::checkWritable() const
{
    if (m_offline)
        return fail(*m_offline);
    if (!m_isWritable || m_isStale)
        return fail(ErrorCode::Unavailable, "This log must be recovered before it can be changed.");
    return {};
}

void SegmentedLog::recount()
{
    m_closedRecords = 0;
    m_closedBytes = 0;
    m_closedBatches = 0;
    for (auto segment = m_segments.begin(); segment + 1 != m_segments.end(); ++segment) {
        m_closedRecords += (*segment)->summary().recordCount;
        m_closedBytes += (*segment)->summary().sizeBytes;
        m_closedBatches += (*segment)->summary().batchCount;
    }
}

SegmentInfo SegmentedLog::infoOf(std::size_t segment) const
{
    const SegmentSummary& it = m_segments[segment]->summary();
    const bool isActive = segment + 1 == m_segments.size();
    const Offset end = isActive ? it.nextOffset : m_segments[segment + 1]->baseOffset();
    return {{it.baseOffset, end}, it.sizeBytes, it.recordCount, isActive};
}

} // namespace minikafka
