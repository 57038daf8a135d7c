// Writes records into batches, and works out how many bytes they will need there.
#include "core/kafka/record/bytes.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {
namespace {

void putNullable(std::string& out, const NullableBytes& bytes)
{
    putVarint(out, bytes ? std::ssize(*bytes) : -1);
    if (bytes)
        out += *bytes;
}

std::int64_t withLength(std::int64_t length)
{
    return varintBytes(length) + length;
}

/// Returns `time - base`. It wraps around on overflow, as in Java, so `base` plus the result is always `time`.
std::int64_t difference(TimestampMs time, TimestampMs base)
{
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time) - static_cast<std::uint64_t>(base));
}

std::int64_t recordLength(std::int64_t timestampDelta, std::int64_t offsetDelta, std::int64_t contentBytes)
{
    return 1 + varintBytes(timestampDelta) + varintBytes(offsetDelta) + contentBytes;
}

} // namespace

std::int64_t contentBytesOf(const Payload& payload)
{
    const auto sizeOf = [](const NullableBytes& bytes) { return withLength(bytes ? std::ssize(*bytes) : 0); };
    std::int64_t total = sizeOf(payload.key) + sizeOf(payload.value) + varintBytes(std::ssize(payload.headers));
    for (const Header& header : payload.headers)
        total += withLength(std::ssize(header.key)) + sizeOf(header.value);
    return total;
}

std::int64_t batchBytesAlone(const Payload& payload)
{
    return std::int64_t(BatchHeader::bytes) + withLength(recordLength(0, 0, contentBytesOf(payload)));
}

BatchBuilder::BatchBuilder(const BatchHeader& original, std::optional<TimestampMs> deleteHorizon)
    : m_header(original)
    , m_isRewrite(true)
{
    const unsigned others = original.attributes & ~BatchHeader::deleteHorizonBit;
    m_header.attributes = static_cast<std::uint16_t>(others | (deleteHorizon ? BatchHeader::deleteHorizonBit : 0));
    m_header.baseTimestamp = deleteHorizon.value_or(noTimestamp);
    m_header.recordCount = 0;
}

void BatchBuilder::startRecord(Offset offset, TimestampMs timestamp, std::int64_t contentBytes)
{
    const bool isFirst = m_header.recordCount++ == 0;
    if (isFirst && !m_isRewrite)
        m_header.baseOffset = offset;
    if (isFirst && !m_header.deleteHorizon())
        m_header.baseTimestamp = timestamp;
    m_header.maxTimestamp = isFirst ? timestamp : std::max(m_header.maxTimestamp, timestamp);

    const std::int64_t timestampDelta = difference(timestamp, m_header.baseTimestamp);
    const auto offsetDelta = static_cast<std::int32_t>(offset - m_header.baseOffset);
    m_header.lastOffsetDelta = std::max(m_header.lastOffsetDelta, offsetDelta);
    putVarint(m_records, recordLength(timestampDelta, offsetDelta, contentBytes));
    m_records += '\0';
    putVarint(m_records, timestampDelta);
    putVarint(m_records, offsetDelta);
}

void BatchBuilder::add(Offset offset, TimestampMs timestamp, const Payload& payload)
{
    startRecord(offset, timestamp, contentBytesOf(payload));
    putNullable(m_records, payload.key);
    putNullable(m_records, payload.value);
    putVarint(m_records, std::ssize(payload.headers));
    for (const Header& header : payload.headers) {
        putNullable(m_records, header.key);
        putNullable(m_records, header.value);
    }
}

void BatchBuilder::add(const RecordView& record)
{
    startRecord(record.offset, record.timestamp, std::ssize(record.content));
    m_records += record.content;
}

void BatchBuilder::setProducer(const ProducerStamp& producer, unsigned attributes)
{
    m_header.attributes = static_cast<std::uint16_t>(m_header.attributes | attributes);
    m_header.producerId = producer.id;
    m_header.producerEpoch = producer.id < 0 ? std::int16_t(-1) : producer.epoch;
    m_header.baseSequence = producer.sequence;
}

std::int64_t BatchBuilder::sizeWith(Offset offset, TimestampMs timestamp, const Payload& payload) const
{
    if (count() == 0)
        return batchBytesAlone(payload);
    const std::int64_t timestampDelta = difference(timestamp, m_header.baseTimestamp);
    return sizeBytes()
           + withLength(recordLength(timestampDelta, offset - m_header.baseOffset, contentBytesOf(payload)));
}

Result<void> BatchBuilder::finish(Codec codec, std::string& out) const
{
    if (m_records.empty() || m_records.size() > maxUnpackedBytes)
        codec = Codec::None;
    const auto packed = codec == Codec::None ? Result<std::string>() : compress(codec, m_records);
    if (!packed)
        return fail(packed.error());
    const std::string& records = codec == Codec::None ? m_records : *packed;

    BatchHeader header = m_header;
    header.attributes
        = static_cast<std::uint16_t>((header.attributes & ~BatchHeader::codecBits) | static_cast<unsigned>(codec));
    header.length = static_cast<std::int32_t>(BatchHeader::bytes - BatchHeader::lengthEnd + records.size());
    const std::size_t start = out.size();
    header.appendTo(out);
    out += records;
    // The checksum comes last, since it covers the rest of the header too.
    setIntAt(out, start + BatchHeader::checksumStart - sizeof(header.crc),
             checksumOf(std::string_view(out).substr(start)));
    return {};
}

Result<PackedBatches> packBatches(std::span<const Payload> payloads, TimestampMs timestamp, Packing packing)
{
    PackedBatches packed;
    for (auto next = payloads.begin(); next != payloads.end();) {
        BatchBuilder batch;
        batch.setProducer(packing.producer.after(next - payloads.begin()),
                          packing.isTransactional ? BatchHeader::transactionalBit : 0);
        batch.add(0, timestamp, *next++);
        while (next != payloads.end() && batch.sizeWith(batch.count(), timestamp, *next) <= packing.batchBytes)
            batch.add(batch.count(), timestamp, *next++);
        if (auto finished = batch.finish(packing.codec, packed.bytes); !finished)
            return fail(finished.error());
        packed.uncompressedBytes += batch.sizeBytes();
    }
    return packed;
}

} // namespace minikafka
