// Reads and writes the batch header, and reads records. batch_builder.cpp writes records.
#include "core/kafka/record/record_batch.h"

#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"
#include "core/kafka/record/crc32c.h"

namespace minikafka {
namespace {

/// Calls `visit` on each field in the order of the bytes, so that reading and writing cannot disagree.
template <class HeaderType, class Visit>
void forEachField(HeaderType& it, Visit visit)
{
    const auto all = [&](auto&... fields) { (visit(fields), ...); };
    all(it.baseOffset, it.length, it.leaderEpoch, it.magic, it.crc, it.attributes, it.lastOffsetDelta, it.baseTimestamp,
        it.maxTimestamp, it.producerId, it.producerEpoch, it.baseSequence, it.recordCount);
}

std::optional<RecordView> readRecord(ByteReader& records, const BatchHeader& header)
{
    ByteReader in(records.take(records.varint()));
    in.take(1); // The record's attributes, which Kafka has never used.
    const auto timestampDelta = static_cast<std::uint64_t>(in.varint());
    const std::int64_t offsetDelta = in.varint();

    RecordView record;
    record.content = in.rest();
    record.key = in.nullableBytes();
    record.isTombstone = !in.nullableBytes();
    const std::int64_t headerCount = in.varint();
    for (std::int64_t i = 0; i < headerCount && !in.hasFailed(); ++i) {
        in.take(in.varint());
        in.nullableBytes();
    }
    if (in.hasFailed() || !in.rest().empty() || headerCount < 0 || offsetDelta < 0
        || offsetDelta > header.lastOffsetDelta)
        return std::nullopt;

    record.offset = header.baseOffset + offsetDelta;
    const auto createTime = static_cast<TimestampMs>(static_cast<std::uint64_t>(header.baseTimestamp) + timestampDelta);
    record.timestamp = header.has(BatchHeader::logAppendTimeBit) ? header.maxTimestamp : createTime;
    return record;
}

} // namespace

BatchHeader BatchHeader::read(std::string_view batch)
{
    BatchHeader header;
    std::size_t position = 0;
    forEachField(header, [&]<class Number>(Number& field) {
        field = intAt<Number>(batch, position);
        position += sizeof(Number);
    });
    return header;
}

void BatchHeader::writeTo(std::span<char> batch) const
{
    std::size_t position = 0;
    forEachField(*this, [&](auto field) {
        setIntAt(batch, position, field);
        position += sizeof(field);
    });
}

bool BatchHeader::isPlausible() const
{
    return magic == 2 && sizeBytes() >= std::int64_t(bytes) && sizeBytes() <= maxBatchBytes && baseOffset >= 0
           && baseOffset < INT64_MAX - INT32_MAX && lastOffsetDelta >= 0 && recordCount >= 0
           && recordCount - 1 <= lastOffsetDelta && (attributes & codecBits) < codecNames.size();
}

std::uint32_t checksumOf(std::string_view batch)
{
    return crc32c(batch.substr(BatchHeader::checksumStart));
}

Payload RecordView::payload() const
{
    ByteReader in(content);
    Payload payload;
    payload.key = NullableBytes(in.nullableBytes());
    payload.value = NullableBytes(in.nullableBytes());
    for (std::int64_t headers = in.varint(); headers > 0; --headers) {
        std::string name = asUtf8(in.take(in.varint()));
        payload.headers.push_back({std::move(name), NullableBytes(in.nullableBytes())});
    }
    return payload;
}

Result<std::int64_t> forEachRecord(std::string_view batch, const std::function<bool(const RecordView&)>& visit)
{
    const BatchHeader header = BatchHeader::read(batch);
    std::string_view bytes = batch.substr(BatchHeader::bytes);
    Result<std::string> unpacked;
    if (header.codec() != Codec::None && header.recordCount > 0) {
        unpacked = decompress(header.codec(), bytes);
        if (!unpacked)
            return fail(unpacked.error());
        bytes = *unpacked;
    }

    ByteReader records(bytes);
    Offset previous = -1;
    for (std::int32_t i = 0; i < header.recordCount; ++i) {
        const auto record = readRecord(records, header);
        if (!record || record->offset <= previous)
            return fail(ErrorCode::Corrupt, "its records do not fit their lengths and offsets");
        previous = record->offset;
        if (!visit(*record))
            return std::ssize(bytes);
    }
    if (header.recordCount > 0 && !records.rest().empty())
        return fail(ErrorCode::Corrupt, "it holds more than its records");
    return std::ssize(bytes);
}

} // namespace minikafka
