#include "core/kafka/record/batch_sequence.h"

#include "core/kafka/record/bytes.h"

namespace minikafka {

std::vector<std::string_view> splitBatches(std::string_view batches)
{
    std::vector<std::string_view> split;
    while (batches.size() >= BatchHeader::bytes) {
        const std::int64_t size = BatchHeader::read(batches).sizeBytes();
        if (size < std::int64_t(BatchHeader::bytes) || size > std::ssize(batches))
            break;
        split.push_back(batches.substr(0, static_cast<std::size_t>(size)));
        batches.remove_prefix(split.back().size());
    }
    return split;
}

std::int64_t countRecordsIn(std::string_view batches)
{
    std::int64_t count = 0;
    for (const std::string_view batch : splitBatches(batches))
        count += BatchHeader::read(batch).recordCount;
    return count;
}

Result<Offset> assignOffsets(std::string& batches, Offset first, int leaderEpoch)
{
    Offset next = first;
    for (std::size_t at = 0; at < batches.size();) {
        const auto rest = std::string_view(batches).substr(at);
        const BatchHeader header = rest.size() >= BatchHeader::bytes ? BatchHeader::read(rest) : BatchHeader{};
        const auto size = static_cast<std::size_t>(header.sizeBytes());
        if (!header.isPlausible() || size > rest.size() || header.recordCount - 1 != header.lastOffsetDelta
            || header.crc != checksumOf(rest.substr(0, size)))
            return fail(ErrorCode::Corrupt, "A batch was damaged before it reached the log. Nothing was stored.");
        setIntAt(batches, at, next); // Each record holds only its distance from this base offset.
        setIntAt(batches, at + BatchHeader::lengthEnd, std::int32_t(leaderEpoch));
        next += header.recordCount;
        at += size;
    }
    return next;
}

void stampAppendTime(std::string& batches, TimestampMs now)
{
    for (const std::string_view batch : splitBatches(batches)) {
        const auto bytes
            = std::span(batches).subspan(static_cast<std::size_t>(batch.data() - batches.data()), batch.size());
        const unsigned attributes = BatchHeader::read(batch).attributes | BatchHeader::logAppendTimeBit;
        setIntAt(bytes, BatchHeader::checksumStart, static_cast<std::uint16_t>(attributes));
        setIntAt(bytes, BatchHeader::maxTimestampPosition, now);
        setIntAt(bytes, BatchHeader::checksumStart - sizeof(BatchHeader::crc), checksumOf(batch));
    }
}

Result<void> dropFirstRecords(std::string& batches, std::int64_t count)
{
    std::string kept;
    for (const std::string_view batch : splitBatches(batches)) {
        if (count == 0) {
            kept += batch;
            continue;
        }
        const BatchHeader header = BatchHeader::read(batch);
        BatchBuilder rest;
        rest.setProducer(header.producer().after(count), header.attributes & BatchHeader::transactionalBit);
        const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
            if (count > 0)
                --count;
            else
                rest.add(record);
            return true;
        });
        if (!unpacked)
            return fail(unpacked.error());
        if (auto finished = rest.count() > 0 ? std::move(rest).finish(header.codec(), kept) : Result<void>{}; !finished)
            return finished;
    }
    batches = std::move(kept);
    return {};
}

} // namespace minikafka
