// Writes records into batches, and works out how many bytes they will need there.
#include "core/kafka/record/record_batch.h"

namespace minikafka {
namespace {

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

ByteWriter BatchBuilder::startRecord(Offset offset, TimestampMs timestamp, std::int64_t contentBytes)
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
    const std::int64_t length = recordLength(timestampDelta, offsetDelta, contentBytes);
    const std::size_t start = std::exchange(m_used, m_used + static_cast<std::size_t>(withLength(length)));
    if (m_used > m_room.size())
        m_room.resize(std::max(m_used, 2 * m_room.size()));
    ByteWriter out(&m_room[start]);
    out.putVarint(length);
    out.put('\0');
    out.putVarint(timestampDelta);
    out.putVarint(offsetDelta);
    return out;
}

bool BatchBuilder::add(Offset offset, TimestampMs timestamp, const Payload& payload, std::int64_t maxBytes)
{
    const std::int64_t contentBytes = contentBytesOf(payload);
    if (count() > 0 && sizeWith(offset, timestamp, contentBytes) > maxBytes)
        return false;
    ByteWriter out = startRecord(offset, timestamp, contentBytes);
    out.putNullable(payload.key);
    out.putNullable(payload.value);
    out.putVarint(std::ssize(payload.headers));
    for (const Header& header : payload.headers) {
        out.putNullable(header.key);
        out.putNullable(header.value);
    }
    return true;
}

void BatchBuilder::add(const RecordView& record)
{
    startRecord(record.offset, record.timestamp, std::ssize(record.content)).put(record.content);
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
    return count() == 0 ? batchBytesAlone(payload) : sizeWith(offset, timestamp, contentBytesOf(payload));
}

std::int64_t BatchBuilder::sizeWith(Offset offset, TimestampMs timestamp, std::int64_t contentBytes) const
{
    const std::int64_t timestampDelta = difference(timestamp, m_header.baseTimestamp);
    return sizeBytes() + withLength(recordLength(timestampDelta, offset - m_header.baseOffset, contentBytes));
}

Result<void> BatchBuilder::finish(Codec codec, std::string& out) &&
{
    m_room.resize(m_used);
    const std::string_view records = std::string_view(m_room).substr(BatchHeader::bytes);
    if (records.empty() || records.size() > maxUnpackedBytes)
        codec = Codec::None;
    if (codec != Codec::None) {
        const auto packed = compress(codec, records);
        if (!packed)
            return fail(packed.error());
        m_room.replace(BatchHeader::bytes, records.size(), *packed);
    }

    m_header.attributes
        = static_cast<std::uint16_t>((m_header.attributes & ~BatchHeader::codecBits) | static_cast<unsigned>(codec));
    m_header.length = static_cast<std::int32_t>(m_room.size() - BatchHeader::lengthEnd);
    m_header.writeTo(m_room);
    // The checksum comes last, since it covers the rest of the header too.
    setIntAt(m_room, BatchHeader::checksumStart - sizeof(m_header.crc), checksumOf(m_room));
    if (out.empty())
        out = std::move(m_room);
    else
        out += m_room;
    return {};
}

Result<PackedBatches> packBatches(std::span<const Payload> payloads, TimestampMs timestamp, Packing packing)
{
    constexpr std::int64_t mostReserved = std::int64_t(2) << 20;
    PackedBatches packed;
    for (auto next = payloads.begin(); next != payloads.end();) {
        BatchBuilder batch;
        batch.setProducer(packing.producer.after(next - payloads.begin()),
                          packing.isTransactional ? BatchHeader::transactionalBit : 0);
        batch.reserve(
            std::min<std::int64_t>({packing.batchBytes, mostReserved,
                                    batch.sizeBytes() + ((payloads.end() - next) * (contentBytesOf(*next) + 8))}));
        while (next != payloads.end() && batch.add(batch.count(), timestamp, *next, packing.batchBytes))
            ++next;
        packed.uncompressedBytes += batch.sizeBytes();
        if (auto finished = std::move(batch).finish(packing.codec, packed.bytes); !finished)
            return fail(finished.error());
    }
    return packed;
}

} // namespace minikafka
