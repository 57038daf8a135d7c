// One piece of a log: a file of batches and its two indexes. All are named after the segment's base offset.
// A segment that holds an abort marker has a third index, `.txnindex` (transaction_index.h).
//
// Only the last segment of a log, the *active* segment, is appended to. The others are *closed* and never change. So
// retention deletes whole files, and compaction writes new files.
#pragma once

#include "core/kafka/log/segments/batch_reader.h"
#include "core/kafka/log/segments/sparse_index.h"

namespace minikafka {

/// What we know about a segment without opening its file. It can be rebuilt by reading the batches in order.
struct SegmentSummary {
    Offset baseOffset = 0;
    Offset nextOffset = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t recordCount = 0;
    std::int64_t batchCount = 0;
    TimestampMs firstTimestamp = noTimestamp; ///< The first batch's max timestamp. The segment's age counts from it.
    TimestampMs maxTimestamp = noTimestamp;
    Offset offsetOfMaxTimestamp = 0;
    TimestampMs deleteHorizon = INT64_MAX; ///< The earliest delete horizon of any of its batches.
    std::int64_t offsetEntries = 0;
    std::int64_t timeEntries = 0;
    TimestampMs indexedTimestamp = noTimestamp; ///< The timestamp in the last entry of the time index.
    std::int64_t bytesSinceEntry = 0;
    /// The checkpoint leaves such a segment out. So each start reads its batches, and learns of its transactions.
    bool hasTransactions = false;
};

/// Returns the base offset in a file name, or nothing unless `name` is 20 digits followed by `extension`.
[[nodiscard]] std::optional<Offset> baseOffsetOf(std::string_view name, std::string_view extension = ".log");

class LogSegment {
public:
    /// The most offsets in one segment, because an index stores an offset as an int32 distance from the base offset.
    static constexpr std::int64_t maxOffsets = std::int64_t(INT32_MAX) + 1;

    /// Does not create or open any file. Compaction passes another `extension` for its draft.
    LogSegment(FileSystem& disk, const Path& folder, Offset baseOffset, std::string_view extension = ".log");

    [[nodiscard]] const SegmentSummary& summary() const { return m_summary; }
    [[nodiscard]] Offset baseOffset() const { return m_summary.baseOffset; }
    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] SparseIndex& offsetIndex() { return m_offsets; }
    Result<File*> file();

    /// Adds a batch to the summary. Also adds index entries, if more than the interval has passed since the last entry.
    void note(const BatchHeader& header, std::int64_t indexIntervalBytes);
    void noteDamage(const StoredBatch& damage);
    /// Call this when no more batches will come. It adds the largest timestamp to the time index.
    void seal() { addTimeEntry(); }
    /// Call this when this object replaces `old` for the same file. It keeps the record of the file's last sync.
    void takeOverFrom(const LogSegment& old) { m_syncedAs = old.m_syncedAs; }
    /// Adopts a `summary` from the checkpoint. Returns false instead if the index files do not have the matching sizes.
    bool trust(const SegmentSummary& summary, FileState state);

    /// Creates the segment's file, empty.
    Result<void> create() { return assignOrFail(m_file, m_disk.open(m_path, OpenMode::StartEmpty)); }
    /// Appends `batches` to the file, and then their index entries. Call note() for each batch first.
    Result<void> write(std::string_view batches);
    /// Returns to the state in the summary `earlier`. This undoes every note() and write() since then.
    Result<void> rollBack(SegmentSummary earlier);
    /// Call this after note() on every batch. Returns whether an index file was missing or wrong, and was rewritten.
    Result<bool> rewriteIndexes();
    // The `.txnindex` file. Like the other indexes it can be rebuilt, so a write that fails is no error.
    [[nodiscard]] std::vector<AbortedTransaction> storedAborts() const;
    void storeAbort(const AbortedTransaction& entry);
    /// Makes the file list exactly those of the log's aborted transactions whose markers are in this segment.
    void rewriteAborts(const TransactionIndex& transactions);

    Result<void> sync();
    /// The file's state at its last sync. Empty if the file has been written since then.
    [[nodiscard]] const std::optional<FileState>& syncedAs() const { return m_syncedAs; }
    Result<void> rename(std::string_view extension);
    Result<void> removeFiles();
    /// Removes the indexes, but keeps the batches, in a file with `.cut` in its name.
    Result<void> setAsideWhole();

    /// Returns a reader from the first byte up to `end`. It treats offsets from `limit` on as damage.
    Result<BatchReader> readAll(FilePosition end, Offset limit) { return readBetween({}, end, limit); }

    struct Start {
        BatchReader reader;
        std::optional<std::int64_t> entryNumber;
    };
    /// Finds where to start scanning for `target`. The index is sparse, so the result is usually a little early. With
    /// no entry at or before `target`, the scan starts at byte 0. Fails with Corrupt if the index is damaged.
    Result<Start> startFor(Offset target, Offset limit);
    /// Returns an offset before which all timestamps are earlier than `time`. Fails with Corrupt for a damaged index.
    Result<Offset> startForTime(TimestampMs time, Offset limit);

private:
    void addTimeEntry();
    [[nodiscard]] Path abortsPath() const { return m_path.parent_path() / segmentFileName(baseOffset(), ".txnindex"); }
    Result<BatchReader> readBetween(FilePosition from, FilePosition end, Offset limit);

    FileSystem& m_disk;
    Path m_path;
    std::unique_ptr<File> m_file;
    SparseIndex m_offsets;
    SparseIndex m_times;
    SegmentSummary m_summary;
    std::optional<FileState> m_syncedAs;
};

} // namespace minikafka
