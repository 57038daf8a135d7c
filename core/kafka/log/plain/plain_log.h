// The plain format: a log as one text file, log.jsonl, with one record on each line.
//
// Producing is one write() at the end of the file. Consuming is a look in the index (line_index.h) and one read().
// After our process dies, the file holds every acknowledged record and perhaps part of one more line (log_scan.h).
// A power cut may also take what was not synced (file_system.h).
//
// Kafka splits a log into segments of binary batches, with checksums. This format does not, so that `cat` can show the
// file and an editor can change it. Call `isStale()` before each use, and open the log again if it returns true.
#pragma once

#include "core/kafka/log/log.h"
#include "core/kafka/log/plain/log_scan.h"

namespace minikafka {

class PlainLog final : public Log {
public:
    /// Opens the file, or creates it. A torn last line is not served, but stays there until `cutTornTail()`.
    /// It reads only about `bytes` of the file. If that is not all, call readMore() before anything else.
    static Result<std::unique_ptr<PlainLog>> open(FileSystem& disk, Path path, ReportProblem report,
                                                  std::int64_t bytes = INT64_MAX);

    [[nodiscard]] bool isRead() const { return !m_scan; }
    Result<void> readMore(std::int64_t bytes);

    /// Whether somebody else has changed, replaced or removed the file.
    [[nodiscard]] bool isStale() { return m_disk.state(m_path) != m_known; }
    /// Sets a torn last line aside and cuts it off. `append` does this by itself.
    Result<void> cutTornTail();

    /// Each record becomes one line. The lines of an idempotent producer also get its id, epoch and sequence number, as
    /// in `"producer":[7,0,41]`, so that a retry is still recognised after a restart.
    Result<AppendResult> append(std::string_view batches) override;
    Result<ReadResult> read(Offset from, ReadLimits limits) override;
    Result<Offset> offsetForTime(TimestampMs time) override;
    Result<void> sync() override;
    [[nodiscard]] std::vector<ProducerRun> recentProducerRuns() override;

    /// Always 0: nothing expires from a plain log. Lines deleted by hand leave a gap.
    [[nodiscard]] Offset logStartOffset() const override { return 0; }
    [[nodiscard]] Offset logEndOffset() const override { return m_layout.endOffset; }
    [[nodiscard]] std::int64_t recordCount() const override { return m_layout.recordCount; }
    [[nodiscard]] std::int64_t sizeBytes() const override { return m_known.sizeBytes; }

private:
    PlainLog(FileSystem& disk, Path path) : m_disk(disk), m_path(std::move(path)) {}

    Result<void> beginScan();
    Result<void> convertFromUtf16();
    void rememberFileState(FilePosition expectedEnd);

    FileSystem& m_disk;
    Path m_path;
    std::unique_ptr<File> m_file;
    FileState m_known; ///< The state of the file after our own last change.
    LogLayout m_layout;
    std::optional<LogScan> m_scan; ///< Set until the whole file has been read.
};

} // namespace minikafka
