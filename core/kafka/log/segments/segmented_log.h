// The segments format: a log as Kafka keeps it, in one folder.
//
//     00000000000000000000.log  .index  .timeindex      offsets 0 to 3
//     00000000000000000004.log  .index  .timeindex      offsets 4 to 7
//     00000000000000000008.log  .index  .timeindex      the active segment
//
// Appending is one write at the end of the active segment, or of a new one if that is full or old: a *roll*. Finding an
// offset takes three steps, however long the log: pick the segment by its name, search its index, walk a few batches.
//
// Appending is in segmented_log.cpp, reading in segmented_log_read.cpp, and syncing and removing in
// segmented_log_files.cpp. Recovery (log_loader.cpp), retention.h and compaction.h stand apart.
#pragma once

#include "core/kafka/log/log.h"
#include "core/kafka/log/segments/checkpoint.h"
#include "core/kafka/log/topic_settings.h"

#include <algorithm>

namespace minikafka {

using SegmentList = std::deque<std::unique_ptr<LogSegment>>;

/// The offsets of markers whose transactions have no record left. The value says whether the marker is gone too.
using EmptiedMarkers = std::map<Offset, bool>;

class SegmentedLog final : public Log {
public:
    /// With this many segments, the log rolls only when it has no other choice.
    static constexpr std::size_t maxSegments = 10'000;

    /// Makes the folder, with one empty segment, and syncs it.
    static Result<void> createFiles(FileSystem& disk, const Path& folder);
    /// A log that was opened without `mayRepair` can only be read. Opening it changes no file: rebuilt indexes stay in
    /// memory, and a bad tail is ignored, not truncated.
    static Result<std::unique_ptr<SegmentedLog>> open(FileSystem& disk, Path folder, const LogConfig& config,
                                                      bool mayRepair, ReportProblem report);
    /// Recovery needs disk space for the bytes that it sets aside. Without space, this opens the valid part read-only.
    static Result<std::unique_ptr<SegmentedLog>> openAtLeastToRead(FileSystem& disk, const Path& folder,
                                                                   const LogConfig& config, bool mayRepair,
                                                                   const ReportProblem& report);

    /// The batches may leave gaps, as compaction does on the leader.
    Result<AppendResult> append(std::string_view batches) override;
    /// Closes the active segment, and starts one at `baseOffset`, which is usually the log end.
    Result<void> roll(Offset baseOffset);

    /// Stops before a damaged batch. A read that starts in a damaged batch fails with Corrupt.
    Result<ReadResult> read(Offset from, ReadLimits limits) override;
    Result<Offset> offsetForTime(TimestampMs time) override;
    [[nodiscard]] std::vector<ProducerRun> recentProducerRuns() override;
    /// Called for each batch or damaged range. Returns whether the walk should continue.
    using Visitor = std::function<Result<bool>(const StoredBatch&)>;
    /// Visits the batches from offset `from` on. Damage is reported the first time that it is found.
    Result<void> walk(Offset from, const Visitor& visit);
    /// Steps one and two of a fetch. A wrong index is rebuilt on the way.
    [[nodiscard]] std::size_t segmentNumberOf(Offset offset) const;
    Result<LogSegment::Start> startFor(std::size_t segment, Offset offset);
    /// The error for a request that needs the records in `damage`.
    [[nodiscard]] Error errorFor(const StoredBatch& damage) const;

    Result<void> sync() override;
    /// Syncs one closed segment that starts before `end`. Returns true if no such segment is left to sync.
    Result<bool> syncNextClosed(Offset end);
    /// Records what has been synced, so that the next start need not read it.
    Result<void> checkpoint();
    /// A clean stop: syncs everything, and makes a checkpoint.
    Result<void> close();
    /// Even the active segment can go. An empty segment is then created first, so that its name keeps the next offset.
    Result<void> removeOldestSegment();
    /// Replaces `count` closed segments with compaction's synced draft. The first of them has the draft's base offset.
    Result<void> replaceSegments(std::size_t count, std::unique_ptr<LogSegment> draft,
                                 const EmptiedMarkers& emptied = {});
    /// Truncation: removes the batch that holds `offset`, and all later batches. A replica does this when it has
    /// records that its leader lacks. Kafka deletes them. We keep them in a file with `.cut` in its name, so that
    /// `minikafka dump` can show them. This changes only the files, so the log must be opened again afterwards.
    Result<void> truncateFiles(Offset offset);

    /// Whether the log must be opened again: somebody else has removed a file or changed the active segment, or one of
    /// our own changes failed half-way.
    [[nodiscard]] bool isStale();
    /// Call this after we add or remove a file ourselves, so that isStale() need not list the folder.
    void rememberFolder() { m_knownFolder = m_disk.state(m_folder).value_or(FileState{}); }
    [[nodiscard]] bool isWritable() const { return m_isWritable; }

    [[nodiscard]] Offset logStartOffset() const override { return m_segments.front()->baseOffset(); }
    [[nodiscard]] Offset logEndOffset() const override { return active().summary().nextOffset; }
    [[nodiscard]] std::int64_t recordCount() const override { return m_closedRecords + active().summary().recordCount; }
    [[nodiscard]] std::int64_t sizeBytes() const override { return m_closedBytes + active().summary().sizeBytes; }

    [[nodiscard]] std::int64_t batchCount() const { return m_closedBatches + active().summary().batchCount; }

    [[nodiscard]] FileSystem& disk() const { return m_disk; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    [[nodiscard]] const LogConfig& config() const { return m_config; }
    void setConfig(const LogConfig& config) { m_config = config; }
    [[nodiscard]] const SegmentList& segments() const { return m_segments; }
    [[nodiscard]] LogSegment& active() const { return *m_segments.back(); }
    [[nodiscard]] SegmentInfo infoOf(std::size_t segment) const;
    [[nodiscard]] std::vector<OffsetRange> knownDamage() const override { return m_damaged; }
    [[nodiscard]] bool isDueForSync() const override { return m_unsyncedRecords >= m_config.flushMessages; }
    [[nodiscard]] bool hasUnsyncedClosed() const { return firstUnsynced() + 1 < m_segments.size(); }
    /// The base offset of the segment with the recovery point. Earlier segments are closed, synced and checkpointed.
    [[nodiscard]] Offset recoveryBoundary() const { return m_segments[segmentNumberOf(m_recoveryPoint)]->baseOffset(); }
    [[nodiscard]] Offset firstDirtyOffset() const { return std::max(m_firstDirtyOffset, logStartOffset()); }
    void setFirstDirtyOffset(Offset offset);
    /// This number changes whenever records that were readable stop being readable.
    [[nodiscard]] int revision() const { return m_revision; }

private:
    class Loader;
    SegmentedLog(FileSystem& disk, Path folder, const LogConfig& config)
        : m_disk(disk)
        , m_folder(std::move(folder))
        , m_config(config)
    {
    }

    Result<void> checkWritable() const;
    [[nodiscard]] std::optional<RollCause> reasonToRoll(const BatchHeader& next) const;
    Result<void> writeRolling(std::string_view batches, AppendResult& result, bool& isTransactional);
    Result<void> startSegment(Offset baseOffset);
    void noteTransactions(std::string_view batches);
    /// Runs `change`, and if it fails leaves the log as it was.
    Result<void> allOrNothing(const std::function<Result<void>()>& change);
    Result<void> rebuildIndexes(std::size_t segment, const Error& cause);
    void noteDamage(Offset segment, const StoredBatch& damage);
    [[nodiscard]] std::size_t firstUnsynced() const;
    Result<void> syncFolder();
    Result<void> syncNewNames() { return m_hasUnsyncedNames ? syncFolder() : Result<void>{}; }
    void recount();
    void rememberFiles();

    FileSystem& m_disk;
    Path m_folder;
    LogConfig m_config;
    SegmentList m_segments; ///< Never empty.
    std::int64_t m_closedRecords = 0;
    std::int64_t m_closedBytes = 0;
    std::int64_t m_closedBatches = 0;
    std::int64_t m_unsyncedRecords = 0;
    Offset m_recoveryPoint = 0;
    Offset m_firstDirtyOffset = 0;
    std::vector<OffsetRange> m_damaged;
    int m_revision = 0;
    bool m_isWritable = false;
    bool m_isStale = false;
    bool m_hasUnsyncedNames = false; ///< The folder has gained or lost a file since it was last synced.
    bool m_matchesCheckpoint = true;
    FileState m_knownActive;
    FileState m_knownFolder;
};

} // namespace minikafka
