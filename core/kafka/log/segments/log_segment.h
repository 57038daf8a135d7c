// One piece of a log: a file of batches and its two indexes, all named after the first offset that it may hold.
//
// Only the last segment of a log, the *active* one, is appended to. The others never change, so deleting old records
// is deleting whole files, and compacting them is writing new ones.
#pragma once

#include "core/kafka/log/segments/batch_reader.h"
#include "core/kafka/log/segments/sparse_index.h"

namespace minikafka {

/// All that we know of a segment without opening it. Reading its batches in order would give the same.
struct SegmentSummary {
    Offset baseOffset = 0;
    Offset nextOffset = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t recordCount = 0;
    std::int64_t batchCount = 0;
    TimestampMs firstTimestamp = noTimestamp; ///< The first batch's, from which its age counts.
    TimestampMs maxTimestamp = noTimestamp;
    Offset offsetOfMaxTimestamp = 0;
    TimestampMs deleteHorizon = INT64_MAX; ///< The earliest of its batches'.
    std::int64_t offsetEntries = 0;
    std::int64_t timeEntries = 0;
    TimestampMs indexedTimestamp = noTimestamp; ///< The last time entry's.
    std::int64_t bytesSinceEntry = 0;
};

/// The base offset, if `name` is 20 digits and then `extension`.
[[nodiscard]] std::optional<Offset> baseOffsetOf(std::string_view name, std::string_view extension = ".log");

class LogSegment {
public:
    /// An index stores an offset as an int32 distance from the base.
    static constexpr std::int64_t maxOffsets = std::int64_t(INT32_MAX) + 1;

    /// Touches no file. Compaction gives its draft another extension.
    LogSegment(FileSystem& disk, const Path& folder, Offset baseOffset, std::string_view extension = ".log");

    [[nodiscard]] const SegmentSummary& summary() const { return m_summary; }
    [[nodiscard]] Offset baseOffset() const { return m_summary.baseOffset; }
    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] SparseIndex& offsetIndex() { return m_offsets; }
    Result<File*> file();

    /// Takes account of one more batch at the end, and gives it index entries if they are due.
    void note(const BatchHeader& header, std::int64_t indexIntervalBytes);
    void noteDamage(const StoredBatch& damage);
    /// No more batches will come, so the largest timestamp gets an entry.
    void seal();
    /// This object has noted the batches of `old` afresh, and stands for the same file from now on.
    void takeOverFrom(const LogSegment& old) { m_syncedAs = old.m_syncedAs; }
    /// Believes `summary`, if the index files have the sizes that it implies.
    bool trust(const SegmentSummary& summary, FileState state);

    /// Starts the file empty.
    Result<void> create();
    /// Appends batches that have been noted, and then their index entries.
    Result<void> write(std::string_view batches);
    /// Undoes whatever was noted and written since the summary was `earlier`.
    Result<void> rollBack(const SegmentSummary& earlier);
    /// After all batches were noted afresh. Answers whether an index was missing or held something else.
    Result<bool> rewriteIndexes();
    Result<void> sync();
    /// The file as it was synced, unless it has been written since.
    [[nodiscard]] const std::optional<FileState>& syncedAs() const { return m_syncedAs; }
    Result<void> rename(std::string_view extension);
    Result<void> removeFiles();

    /// A reader from the first byte up to `end`. No offset in the segment may reach `limit`.
    Result<BatchReader> readAll(FilePosition end, Offset limit);

    struct Start {
        BatchReader reader;
        std::optional<std::int64_t> entryNumber;
    };
    /// Where to start walking for `target`. The index is sparse, so this is usually a little early: a short walk is the
    /// price of a small index. With no entry at or before `target`, it is byte 0. Fails with Corrupt if the index is.
    Result<Start> startFor(Offset target, Offset limit);
    /// An offset before which no record is stamped `time` or later. Fails with Corrupt if an index is.
    Result<Offset> startForTime(TimestampMs time, Offset limit);

private:
    void addTimeEntry();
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
