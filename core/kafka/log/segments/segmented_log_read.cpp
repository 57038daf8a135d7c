// Finding an offset or a time, and reading from there.
#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {
namespace {

/// About how large the record is as text, where a control character takes six bytes. Its reader will probably print
/// it, so this is the size to limit.
std::int64_t printedBytesOf(const RecordView& record)
{
    constexpr std::int64_t offsetAndTime = 32;
    const auto controls = std::ranges::count_if(record.content, [](unsigned char byte) { return byte < ' '; });
    return offsetAndTime + std::ssize(record.content) + (5 * controls);
}

/// Collects the answer to one read from the batches that the log walks over, until a limit is reached.
///
/// A Kafka client gets whole batches, byte for byte as they are stored, and skips the records before its offset itself.
/// Never opening a batch is one reason why Kafka is fast. A reader that asks for a number of records needs more work:
/// each batch is opened, and the wanted records are copied into a new batch.
class BatchCollector {
public:
    BatchCollector(Offset from, ReadLimits limits) : m_from(from), m_limits(limits), m_nextOffset(from) {}

    [[nodiscard]] bool isFull() const { return m_isFull; }
    [[nodiscard]] bool isEmpty() const { return m_nextOffset == m_from; }

    /// If the batch cannot be opened, this marks it as damaged. Damage ends the read.
    void take(StoredBatch& batch)
    {
        const std::int64_t countBefore = m_count;
        if (m_limits.maxRecords)
            m_unpackedBytes
                += batch.unpack([this](const RecordView& record) { return takeRecord(record); }).value_or(0);
        else if (batch.isSound())
            takeWhole(batch);
        if (m_count > countBefore)
            m_storedBytes += batch.sizeBytes * (m_count - countBefore) / std::max(batch.header.recordCount, 1);
        m_isFull = m_isFull || !batch.isSound();
    }

    [[nodiscard]] ReadResult finish(Offset logEndOffset)
    {
        finishCopy();
        // A read that was not stopped has passed any gap at the end too.
        const Offset next = m_isFull ? m_nextOffset : std::max(m_from, std::min(logEndOffset, m_limits.end));
        return {RecordBatches::ofBatches(std::move(m_batches), m_count, m_sizeBytes), next, m_unpackedBytes,
                m_storedBytes};
    }

private:
    void takeWhole(const StoredBatch& batch)
    {
        // Compaction can leave batches with no record. Some clients fail on an answer that has only those, so we go on.
        const bool fits = m_count == 0 || m_sizeBytes + batch.sizeBytes <= m_limits.maxBytes;
        if (m_isFull = !fits || batch.offsets.end > m_limits.end; m_isFull)
            return;
        m_batches += batch.bytes;
        m_sizeBytes += batch.sizeBytes;
        m_nextOffset = batch.offsets.end;
        const std::int64_t skipped = std::max<Offset>(m_from - batch.offsets.first, 0);
        if (batch.header.recordCount > 0)
            m_count += std::max<std::int64_t>(batch.header.recordCount - skipped, 1);
        m_isFull = m_count >= m_limits.enoughRecords;
    }

    /// Returns whether more records are wanted.
    bool takeRecord(const RecordView& record)
    {
        if (record.offset < m_from || record.offset >= m_limits.end)
            return record.offset < m_from;
        const std::int64_t bytes = printedBytesOf(record);
        const bool fits = m_count == 0 || m_sizeBytes + bytes <= m_limits.maxBytes;
        if (fits) {
            if (!m_copied.canHold(record.offset))
                finishCopy();
            m_copied.add(record);
            m_sizeBytes += bytes;
            m_nextOffset = record.offset + 1;
            ++m_count;
        }
        m_isFull = !fits || m_count >= m_limits.maxRecords;
        return !m_isFull;
    }

    void finishCopy()
    {
        if (m_copied.count() > 0)
            std::ignore = std::exchange(m_copied, {}).finish(Codec::None, m_batches); // Only compression can fail.
    }

    Offset m_from;
    ReadLimits m_limits;
    std::string m_batches;
    BatchBuilder m_copied;
    Offset m_nextOffset;
    std::int64_t m_count = 0;
    std::int64_t m_sizeBytes = 0;
    std::int64_t m_unpackedBytes = 0;
    std::int64_t m_storedBytes = 0;
    bool m_isFull = false;
};

} // namespace

std::size_t SegmentedLog::segmentNumberOf(Offset offset) const
{
    const auto later
        = std::ranges::upper_bound(m_segments.begin() + 1, m_segments.end(), offset, {}, &LogSegment::baseOffset);
    return static_cast<std::size_t>(later - m_segments.begin()) - 1;
}

Result<LogSegment::Start> SegmentedLog::startFor(std::size_t segment, Offset offset)
{
    const auto search = [&] { return m_segments[segment]->startFor(offset, infoOf(segment).offsets.end); };
    auto start = search();
    return start ? std::move(start) : rebuildIndexes(segment, start.error()).then(search);
}

Result<void> SegmentedLog::walk(Offset from, const Visitor& visit)
{
    if (m_offline)
        return fail(*m_offline);
    for (std::size_t segment = segmentNumberOf(from); from < logEndOffset() && segment < m_segments.size(); ++segment) {
        auto start = startFor(segment, from);
        if (!start)
            return fail(start.error());
        BatchReader& reader = start->reader;
        const auto advance = [&] {
            const auto header = reader.peek();
            return header && header->nextOffset() <= from ? reader.skim() : reader.next();
        };
        while (const auto batch = advance()) {
            if (!batch->isSound())
                noteDamage(m_segments[segment]->baseOffset(), *batch);
            if (batch->offsets.end <= from || batch->offsets.isEmpty())
                continue;
            const auto goesOn = visit(*batch);
            if (!goesOn || !*goesOn)
                return goesOn ? Result<void>{} : fail(goesOn.error());
        }
        if (!reader.status()) {
            m_isStale = m_isStale || reader.status().error().code == ErrorCode::NotFound;
            return reader.status();
        }
    }
    return {};
}

Result<ReadResult> SegmentedLog::read(Offset from, ReadLimits limits)
{
    BatchCollector collected(from, limits);
    const auto walked = walk(from, [&](StoredBatch batch) -> Result<bool> {
        if (std::max(batch.offsets.first, from) >= limits.end)
            return false;
        // A Kafka client gets the aborted batches too, and skips them itself.
        if (limits.maxRecords && limits.isolation == Isolation::ReadCommitted && batch.isSound()
            && m_transactions.standingOf(batch.header) == BatchStanding::Aborted)
            return true;
        collected.take(batch);
        if (batch.isSound())
            return !collected.isFull();
        // The records before the damage are served. The next read gets the error.
        noteDamage(m_segments[segmentNumberOf(batch.offsets.first)]->baseOffset(), batch);
        return collected.isEmpty() ? fail(errorFor(batch)) : Result<bool>(false);
    });
    if (!walked)
        return fail(walked.error());
    return collected.finish(logEndOffset());
}

std::vector<ProducerRun> SegmentedLog::recentProducerRuns()
{
    constexpr double mostBytes = 32 << 20;
    const auto length = static_cast<double>(logEndOffset() - logStartOffset());
    const double share = std::min(mostBytes / static_cast<double>(sizeBytes() + 1), 1.0);
    Offset next = std::max(logEndOffset() - static_cast<Offset>(length * share), logStartOffset());

    // A gap or damage may have held a producer's last batch. We then forget the producers before it, because a
    // producer that we do not know may go on with any sequence number.
    std::vector<ProducerRun> runs;
    std::ignore = walk(next, [&](const StoredBatch& batch) {
        if (std::exchange(next, batch.offsets.end) < batch.offsets.first || !batch.isSound())
            runs.clear();
        if (batch.isSound() && batch.header.producerId >= 0)
            runs.push_back(runOf(batch.header));
        return true;
    });
    return next < logEndOffset() ? std::vector<ProducerRun>{} : runs;
}

Result<Offset> SegmentedLog::offsetForTime(TimestampMs time)
{
    const auto isLateEnough = [&](const auto& it) { return it->summary().maxTimestamp >= time; };
    const auto found = std::find_if(m_segments.begin(), m_segments.end(), isLateEnough);
    if (found == m_segments.end())
        return logEndOffset();
    const auto segment = static_cast<std::size_t>(found - m_segments.begin());
    const auto search = [&] { return (*found)->startForTime(time, infoOf(segment).offsets.end); };
    auto from = search();
    if (!from)
        from = rebuildIndexes(segment, from.error()).then(search);
    if (!from)
        return from;

    std::optional<Offset> answer;
    const auto walked = walk(*from, [&](const StoredBatch& batch) {
        const auto isEarlier = [&](const RecordView& record) {
            answer = record.timestamp >= time ? std::optional(record.offset) : std::nullopt;
            return !answer;
        };
        const bool isCandidate = batch.header.maxTimestamp >= time && !batch.header.isControl();
        if (!batch.isSound() || (isCandidate && !forEachRecord(batch.bytes, isEarlier)))
            answer = batch.offsets.first; // The record may be in the damage. A fetch of it reports the error.
        return !answer;
    });
    return walked ? Result<Offset>(answer.value_or(logEndOffset())) : fail(walked.error());
}

/// This is the only case in which a request reads a whole segment.
Result<void> SegmentedLog::rebuildIndexes(std::size_t segment, const Error& cause)
{
    m_isStale = m_isStale || cause.code == ErrorCode::NotFound;
    if (cause.code != ErrorCode::Corrupt)
        return fail(cause);
    const SegmentInfo before = infoOf(segment);
    auto rebuilt = std::make_unique<LogSegment>(m_disk, m_folder, before.offsets.first);
    auto reader = rebuilt->readAll({before.sizeBytes}, before.offsets.end);
    if (!reader)
        return fail(reader.error());
    while (auto batch = reader->next()) {
        if (batch->isSound()) {
            rebuilt->note(batch->header, m_config.indexIntervalBytes);
        } else {
            rebuilt->noteDamage(*batch);
            noteDamage(before.offsets.first, *batch);
        }
    }
    if (!reader->status())
        return reader->status();

    if (!before.isActive)
        rebuilt->seal();
    if (m_isWritable)
        std::ignore = rebuilt->rewriteIndexes(); // If this fails, the indexes still work from memory.
    rebuilt->takeOverFrom(*m_segments[segment]);
    m_segments[segment] = std::move(rebuilt);
    m_matchesCheckpoint = false;
    recount();
    m_report(cause.message + " It was rebuilt by reading the batches.");
    return {};
}

void SegmentedLog::noteDamage(Offset segment, const StoredBatch& damage)
{
    if (std::ranges::find(m_damaged, damage.offsets.end, &OffsetRange::end) != m_damaged.end())
        return;
    m_damaged.push_back(damage.offsets);
    ++m_revision;
    m_report(describeDamage(segment, damage) + " It is not served. The records around it are.");
}

Error SegmentedLog::errorFor(const StoredBatch& damage) const
{
    const Offset segment = m_segments[segmentNumberOf(damage.offsets.first)]->baseOffset();
    return {ErrorCode::Corrupt,
            concat(describeDamage(segment, damage), " To read on, start at offset ", damage.offsets.end, ".")};
}

} // namespace minikafka
