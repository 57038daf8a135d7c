// Reads the batches of one segment file in order, and checks each of them. Fetching, recovery, compaction and
// `minikafka dump` all use this reader, so they agree on which batches are valid.
//
// A batch is *sound* (valid) if it is complete, its checksum matches and its offsets fit between its neighbours'
// offsets. The last check is needed because the checksum does not cover the base offset. All the bytes from a bad batch
// to the next sound one are returned as one piece of *damage*. The caller decides whether to stop or to skip it.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {

struct StoredBatch {
    FilePosition position;
    std::int64_t sizeBytes = 0;
    OffsetRange offsets; ///< For damage: every offset that the damaged bytes may have held.
    BatchHeader header = {};
    std::string_view bytes = {}; ///< Valid until the next read. Empty for damage, and often after skim().
    std::string damage = {};     ///< What is wrong, such as "its checksum does not match". Empty if sound.
    bool isTorn = false;         ///< The damage is an incomplete batch at the end of the file.

    [[nodiscard]] bool isSound() const { return damage.empty(); }
    [[nodiscard]] BatchInfo info() const;
    /// Visits the records that a consumer would get, and returns their uncompressed size. Returns nothing for damage.
    /// If the records cannot be decoded, it also marks this batch as damage.
    std::optional<std::int64_t> unpack(const std::function<bool(const RecordView&)>& visit);
};

/// "Offsets 4–6 are in a damaged batch at byte 96 of …0004.log: its checksum does not match."
[[nodiscard]] std::string describeDamage(Offset segment, const StoredBatch& damage);

class BatchReader {
public:
    /// Reads from `from` up to `end`. Every offset must lie in `allowed`.
    BatchReader(File& file, FilePosition from, FilePosition end, OffsetRange allowed)
        : m_file(&file)
        , m_position(from)
        , m_end(end)
        , m_allowed(allowed)
    {
    }

    /// Returns the next batch or piece of damage. Returns nothing at the end, or if reading fails: see status().
    std::optional<StoredBatch> next();
    /// Like next(), but does not read the records if the batch's offsets continue exactly between its two neighbours.
    std::optional<StoredBatch> skim();
    /// Skims to the first batch that ends after `offset`.
    std::optional<StoredBatch> skimTo(Offset offset);
    /// Returns the next header, without moving forward and without checking the batch.
    std::optional<BatchHeader> peek() { return headerAt(m_position); }
    /// Checks an index entry: returns whether the next batch really ends at `lastOffset`.
    bool confirm(Offset lastOffset);

    [[nodiscard]] const Result<void>& status() const { return m_status; }

private:
    /// The first read is large enough for the usual scan from an index entry. The second read often needs only the
    /// scan's last batch, so it does not read ahead. After that, the size doubles with each read.
    static constexpr std::int64_t firstReadBytes = 4096 + 1024;
    static constexpr std::int64_t longestReadAhead = std::int64_t(256) * 1024;

    std::string_view view(FilePosition position, std::int64_t count);
    std::optional<BatchHeader> headerAt(FilePosition position);
    [[nodiscard]] bool fitsOffsets(const BatchHeader& header) const;
    /// Returns what is wrong with the batch at `position`, or "" if nothing. It does not look at the following batch.
    std::string_view faultAt(FilePosition position);
    StoredBatch take(const BatchHeader& header, std::string_view bytes);
    StoredBatch takeDamage(std::string_view fault);

    File* m_file;
    FilePosition m_position;
    FilePosition m_end;
    OffsetRange m_allowed; ///< The offsets that the next batch may have. The range starts where the last batch ended.
    std::string m_buffer;
    FilePosition m_bufferStart;
    std::int64_t m_readAhead = firstReadBytes;
    Result<void> m_status;
};

} // namespace minikafka
