#include "core/kafka/log/segments/batch_collector.h"

#include <algorithm>
#include <utility>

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

} // namespace

void BatchCollector::take(StoredBatch& batch)
{
    if (m_limits.maxRecords)
        m_unpackedBytes += batch.unpack([this](const RecordView& record) { return takeRecord(record); }).value_or(0);
    else if (batch.isSound())
        takeWhole(batch);
    m_isFull = m_isFull || !batch.isSound();
}

void BatchCollector::takeWhole(const StoredBatch& batch)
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
}

bool BatchCollector::takeRecord(const RecordView& record)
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

void BatchCollector::finishCopy()
{
    if (m_copied.count() > 0)
        std::ignore = std::exchange(m_copied, {}).finish(Codec::None, m_batches); // Only compression can fail.
}

ReadResult BatchCollector::finish(Offset logEndOffset)
{
    finishCopy();
    // A read that was not stopped has passed any gap at the end too.
    const Offset next = m_isFull ? m_nextOffset : std::max(m_from, std::min(logEndOffset, m_limits.end));
    return {RecordBatches::ofBatches(std::move(m_batches), m_count, m_sizeBytes), next, m_unpackedBytes};
}

} // namespace minikafka
