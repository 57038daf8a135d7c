// Walks through the batches of one segment file, and trusts none of them. Fetching, recovery, compaction and
// `minikafka dump` all read through here, so they agree on what is sound.
//
// A batch is sound if it is whole, its checksum matches and its offsets fit between its neighbours'. The last check is
// needed because the checksum leaves out the base offset. What is not sound comes back as one piece of *damage*, which
// reaches to the next sound batch. Whether to stop there or step over it is up to the caller.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {

struct StoredBatch {
    FilePosition position;
    std::int64_t sizeBytes = 0;
    OffsetRange offsets; ///< For damage, all that it may have held.
    BatchHeader header = {};
    std::string_view bytes = {}; ///< Good until the reader moves on. Empty for damage, and perhaps after skim().
    std::string damage = {};     ///< Empty for a sound batch. Otherwise a clause: "its checksum does not match".
    bool isTorn = false;         ///< The damage is a batch that the end of the file cuts short.

    [[nodiscard]] bool isSound() const { return damage.empty(); }
    [[nodiscard]] BatchInfo info() const;
    /// Visits the records that a consumer would get, and answers with their size. A batch whose records cannot be
    /// unpacked becomes damage, and of damage the answer is nothing.
    std::optional<std::int64_t> unpack(const std::function<bool(const RecordView&)>& visit);
};

class BatchReader {
public:
    /// Reads from `from` up to `end`. Every offset must lie in `allowed`.
    BatchReader(File& file, FilePosition from, FilePosition end, OffsetRange allowed);

    /// Nothing at the end, or if reading fails: see status().
    std::optional<StoredBatch> next();
    /// The same, but it leaves the records unread if the headers before and after vouch for the batch's place.
    std::optional<StoredBatch> skim();
    /// The next header, unchecked.
    std::optional<BatchHeader> peek() { return headerAt(m_position); }
    /// An index entry says that the next batch ends at `lastOffset`. Returns whether it does.
    bool confirm(Offset lastOffset);

    [[nodiscard]] const Result<void>& status() const { return m_status; }

private:
    std::string_view view(FilePosition position, std::int64_t count);
    std::optional<BatchHeader> headerAt(FilePosition position);
    [[nodiscard]] bool fitsOffsets(const BatchHeader& header) const;
    /// Empty if the batch there is sound as far as it can be judged alone.
    std::string_view faultAt(FilePosition position);
    StoredBatch take(const BatchHeader& header, std::string_view bytes);
    StoredBatch takeDamage(std::string_view fault);

    File* m_file;
    FilePosition m_position;
    FilePosition m_end;
    OffsetRange m_allowed; ///< It starts where the last batch ended.
    std::string m_buffer;
    FilePosition m_bufferStart;
    std::int64_t m_readAhead;
    Result<void> m_status;
};

} // namespace minikafka
