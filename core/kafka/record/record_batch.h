// Kafka never stores a record alone. It stores *batches*: a header of 61 bytes, then the records, which may be
// compressed. A segment file contains only batches, one after another. docs/segments.md describes every byte.
//
// A record stores its offset and timestamp as small differences from those in the header. So the broker assigns all the
// offsets of a batch by writing one number, the base offset. That is why the checksum does not cover that field.
#pragma once

#include "core/kafka/record/bytes.h"
#include "core/kafka/record/compression.h"
#include "core/kafka/record/record.h"

#include <span>

namespace minikafka {

/// Identifies a batch's producer. `sequence` counts the records that this producer sent to the partition before it.
struct ProducerStamp {
    std::int64_t id = -1; ///< -1 unless the producer is idempotent.
    std::int32_t sequence = -1;
    std::int16_t epoch = 0; ///< A producer raises its epoch to restart its sequence numbers at 0.

    bool operator==(const ProducerStamp&) const = default;

    /// Returns the stamp of the batch that the producer sends `count` records later.
    [[nodiscard]] ProducerStamp after(std::int64_t count) const
    {
        return id < 0 || sequence < 0
                   ? *this
                   : ProducerStamp{id, static_cast<std::int32_t>((sequence + count) & INT32_MAX), epoch};
    }
};

struct BatchHeader {
    static constexpr std::size_t bytes = 61;
    static constexpr std::size_t lengthEnd = 12;     ///< `length` counts the bytes from here on.
    static constexpr std::size_t magicPosition = 16; ///< The version byte is here in every Kafka format.
    static constexpr std::size_t checksumStart = 21; ///< `crc` covers the bytes from here on.
    static constexpr std::size_t maxTimestampPosition = 35;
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
    /// Overwrites the start of `batch`.
    void writeTo(std::span<char> batch) const;

    /// Whether a valid batch could have this header. Call the functions below only if this is true.
    [[nodiscard]] bool isPlausible() const;
    [[nodiscard]] std::int64_t sizeBytes() const { return length + std::int64_t(lengthEnd); }
    /// This cannot be computed from `recordCount`, because compaction removes records but does not change offsets.
    [[nodiscard]] Offset lastOffset() const { return baseOffset + lastOffsetDelta; }
    [[nodiscard]] Offset nextOffset() const { return lastOffset() + 1; }
    [[nodiscard]] ProducerStamp producer() const
    {
        return {producerId, baseSequence, producerId < 0 ? std::int16_t(0) : producerEpoch};
    }
    [[nodiscard]] Codec codec() const { return static_cast<Codec>(attributes & codecBits); }
    [[nodiscard]] bool has(unsigned bit) const { return (attributes & bit) != 0; }
    /// Whether this is a marker (transaction_marker.h). It uses an offset, but no program gets it as a record.
    [[nodiscard]] bool isControl() const { return has(controlBit); }
    /// True for the records of a transaction, and for its markers.
    [[nodiscard]] bool isTransactional() const { return has(transactionalBit); }
    /// The time from which compaction may drop this batch's tombstones. It is stored in the base timestamp field.
    [[nodiscard]] std::optional<TimestampMs> deleteHorizon() const
    {
        return has(deleteHorizonBit) ? std::optional(baseTimestamp) : std::nullopt;
    }
};

/// Computes the checksum of `batch`. If the batch is undamaged, this equals the `crc` in its header.
[[nodiscard]] std::uint32_t checksumOf(std::string_view batch);

/// A record inside a batch. It points into the batch's bytes, so it is valid only as long as they are.
struct RecordView {
    Offset offset = 0;
    TimestampMs timestamp = noTimestamp;
    std::optional<std::string_view> key;
    bool isTombstone = false;
    std::string_view content; ///< The key, the value and the headers, as stored.

    [[nodiscard]] Payload payload() const;
};

/// Calls `visit` for each record until it returns false. `batch` must be complete, with a plausible header. Returns the
/// records' uncompressed size. An error message is part of a sentence, such as "its records are not valid gzip".
Result<std::int64_t> forEachRecord(std::string_view batch, const std::function<bool(const RecordView&)>& visit);

class BatchBuilder {
public:
    /// Starts a new batch. It takes its base offset and base timestamp from its first record.
    BatchBuilder() = default;
    /// Starts the compacted version of `original`. It covers the same offset range, even if it gets fewer records.
    BatchBuilder(const BatchHeader& original, std::optional<TimestampMs> deleteHorizon);

    /// Adds nothing and returns false if the batch has a record already, and would get larger than `maxBytes`.
    bool add(Offset offset, TimestampMs timestamp, const Payload& payload, std::int64_t maxBytes = INT64_MAX);
    void add(const RecordView& record);
    /// A guess at the size saves the time of growing.
    void reserve(std::int64_t bytes)
    {
        m_room.resize(std::max(m_room.size(), static_cast<std::size_t>(std::max<std::int64_t>(bytes, 0))));
    }
    /// `attributes` may be BatchHeader's transactional and control bits.
    void setProducer(const ProducerStamp& producer, unsigned attributes = 0);

    [[nodiscard]] std::int64_t count() const { return m_header.recordCount; }
    /// Whether `offset` is near enough to the first record's: their difference must fit into 32 bits.
    [[nodiscard]] bool canHold(Offset offset) const { return count() == 0 || offset - m_header.baseOffset < INT32_MAX; }
    /// Returns the uncompressed size that the batch would have with this record added.
    [[nodiscard]] std::int64_t sizeWith(Offset offset, TimestampMs timestamp, const Payload& payload) const;
    [[nodiscard]] std::int64_t sizeBytes() const { return static_cast<std::int64_t>(m_used); }
    /// Appends the finished batch to `out`. An empty `out` gets the builder's own memory, which saves a copy.
    Result<void> finish(Codec codec, std::string& out) &&;

private:
    [[nodiscard]] std::int64_t sizeWith(Offset offset, TimestampMs timestamp, std::int64_t contentBytes) const;
    /// Writes all of the record but its content, and returns where that goes.
    ByteWriter startRecord(Offset offset, TimestampMs timestamp, std::int64_t contentBytes);

    BatchHeader m_header;
    std::string m_room; ///< A place for the header, then the records, then space for more.
    std::size_t m_used = BatchHeader::bytes;
    bool m_isRewrite = false;
};

/// How a producer wants its records put into batches. Kafka's names are `batch.size` and `compression.type`.
struct Packing {
    std::int64_t batchBytes = INT32_MAX; ///< Before compression. A record that is larger gets a batch of its own.
    Codec codec = Codec::None;
    ProducerStamp producer = {}; ///< The stamp of the first batch.
    bool isTransactional = false;
};

struct PackedBatches {
    std::string bytes; ///< The batches, one after another. Each has base offset 0, as a producer sends them.
    std::int64_t uncompressedBytes = 0;
};

Result<PackedBatches> packBatches(std::span<const Payload> payloads, TimestampMs timestamp, Packing packing);

} // namespace minikafka
