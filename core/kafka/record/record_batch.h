// Kafka never stores a record alone. It stores *batches*: a header of 61 bytes, then the records, which are perhaps
// compressed. A segment file is batches back to back and nothing else. docs/segments.md has the layout byte by byte.
//
// A record holds its offset and time as small differences from the header's. So the broker numbers a whole batch by
// writing one number, the base offset, which is why the checksum leaves that field out.
#pragma once

#include "core/kafka/record/compression.h"
#include "core/kafka/record/record.h"

#include <span>

namespace minikafka {

/// Who sent a batch, and the number of its first record among all that this producer has sent to the partition.
struct ProducerStamp {
    std::int64_t id = -1; ///< -1 unless the producer is idempotent.
    std::int32_t sequence = -1;
    std::int16_t epoch = 0; ///< It raises this to start again from 0.

    bool operator==(const ProducerStamp&) const = default;

    /// That of the batch which follows `count` records.
    [[nodiscard]] ProducerStamp after(std::int64_t count) const
    {
        return id < 0 ? *this : ProducerStamp{id, static_cast<std::int32_t>((sequence + count) & INT32_MAX), epoch};
    }
};

struct BatchHeader {
    static constexpr std::size_t bytes = 61;
    static constexpr std::size_t lengthEnd = 12;     ///< `length` counts the bytes from here on.
    static constexpr std::size_t magicPosition = 16; ///< In every format that Kafka has had.
    static constexpr std::size_t checksumStart = 21; ///< `crc` covers the bytes from here on.
    static constexpr std::int64_t maxBatchBytes = std::int64_t(100) << 20;

    // The bits of `attributes`.
    static constexpr unsigned codecBits = 0x07;
    static constexpr unsigned logAppendTimeBit = 0x08;
    static constexpr unsigned transactionalBit = 0x10;
    static constexpr unsigned controlBit = 0x20;
    static constexpr unsigned deleteHorizonBit = 0x40;

    Offset baseOffset = 0;
    std::int32_t length = 0;
    std::int32_t leaderEpoch = 0;
    std::uint8_t magic = 2;
    std::uint32_t crc = 0;
    std::uint16_t attributes = 0;
    std::int32_t lastOffsetDelta = 0;
    TimestampMs baseTimestamp = noTimestamp;
    TimestampMs maxTimestamp = noTimestamp;
    std::int64_t producerId = -1;
    std::int16_t producerEpoch = -1;
    std::int32_t baseSequence = -1;
    std::int32_t recordCount = 0;

    /// `batch` must have at least 61 bytes.
    [[nodiscard]] static BatchHeader read(std::string_view batch);
    void appendTo(std::string& out) const;

    /// Whether a batch could have this header. Only then may the functions below be used.
    [[nodiscard]] bool isPlausible() const;
    [[nodiscard]] std::int64_t sizeBytes() const { return length + std::int64_t(lengthEnd); }
    /// Not worked out from the count: compaction removes records, and leaves the offsets.
    [[nodiscard]] Offset lastOffset() const { return baseOffset + lastOffsetDelta; }
    [[nodiscard]] Offset nextOffset() const { return lastOffset() + 1; }
    [[nodiscard]] ProducerStamp producer() const
    {
        return {producerId, baseSequence, producerId < 0 ? std::int16_t(0) : producerEpoch};
    }
    [[nodiscard]] Codec codec() const { return static_cast<Codec>(attributes & codecBits); }
    /// A transaction's marker, which real Kafka writes. It takes an offset, but no consumer is given it.
    [[nodiscard]] bool isControl() const { return (attributes & controlBit) != 0; }
    /// When compaction may drop this batch's tombstones. It is kept in place of the base timestamp.
    [[nodiscard]] std::optional<TimestampMs> deleteHorizon() const;
};

/// What the header's `crc` should be.
[[nodiscard]] std::uint32_t checksumOf(std::string_view batch);

/// A record inside a batch. It borrows the batch's bytes.
struct RecordView {
    Offset offset = 0;
    TimestampMs timestamp = noTimestamp;
    std::optional<std::string_view> key;
    bool isTombstone = false;
    std::string_view content; ///< The key, the value and the headers, as stored.

    [[nodiscard]] Payload payload() const;
};

/// Unpacks a whole batch whose header is plausible, and calls `visit` until it returns false. Answers with the size of
/// the records when they are not compressed. An error's message is a clause, as in "its records are not valid gzip".
Result<std::int64_t> forEachRecord(std::string_view batch, const std::function<bool(const RecordView&)>& visit);

class BatchBuilder {
public:
    /// A new batch, whose base offset and time are those of its first record.
    BatchBuilder() = default;
    /// What compaction leaves of `original`. It spans the same offsets, however few records it gets.
    BatchBuilder(const BatchHeader& original, std::optional<TimestampMs> deleteHorizon);

    void add(Offset offset, TimestampMs timestamp, const Payload& payload);
    void add(const RecordView& record);
    void setProducer(const ProducerStamp& producer);

    [[nodiscard]] std::int64_t count() const { return m_header.recordCount; }
    /// The size before compression, were that record added.
    [[nodiscard]] std::int64_t sizeWith(Offset offset, TimestampMs timestamp, const Payload& payload) const;
    [[nodiscard]] std::int64_t sizeBytes() const { return std::int64_t(BatchHeader::bytes) + std::ssize(m_records); }
    /// Appends the finished batch to `out`.
    Result<void> finish(Codec codec, std::string& out) const;

private:
    void startRecord(Offset offset, TimestampMs timestamp, std::int64_t contentBytes);

    BatchHeader m_header;
    std::string m_records;
    bool m_isRewrite = false;
};

/// How a producer wants its records put into batches. Kafka's names are `batch.size` and `compression.type`.
struct Packing {
    std::int64_t batchBytes = INT32_MAX; ///< Before compression. A record that is larger gets a batch of its own.
    Codec codec = Codec::None;
    ProducerStamp producer = {}; ///< Of the first batch.

    bool operator==(const Packing&) const = default;
};

struct PackedBatches {
    std::string bytes; ///< Back to back, each with a base offset of 0, as a producer sends them.
    std::int64_t uncompressedBytes = 0;
};

Result<PackedBatches> packBatches(std::span<const Payload> payloads, TimestampMs timestamp, Packing packing);

} // namespace minikafka
