// Opens a log, and recovers it from a crash or from changes that were made while the broker was stopped.
//
// 1. Finish an interrupted compaction if its new segment is complete (.swap). Otherwise delete its draft (.cleaned).
// 2. Take each segment's summary from the checkpoint, if it is there. After a clean stop, all the summaries are there.
// 3. Read every other segment, check each batch, and rebuild the segment's indexes.
//
// Past the recovery point, a power cut may have lost one write and kept a later one. So there the log is truncated at
// the first bad batch, as in Kafka: what remains is a prefix of what was appended. Below the recovery point the data
// had been synced, so the records after a bad batch are still good. They stay, and so does the bad batch, but no fetch
// returns it. Unlike Kafka, we delete nothing: truncated bytes go to a file beside the segment.
#pragma once

#include "core/kafka/log/log.h"
#include "core/kafka/log/segments/checkpoint.h"

#include <deque>

namespace minikafka {

using SegmentList = std::deque<std::unique_ptr<LogSegment>>;

struct LoadedLog {
    SegmentList segments; ///< Never empty.
    Offset recoveryPoint = 0;
    Offset firstDirtyOffset = 0;
    std::vector<OffsetRange> damaged;
    bool matchesCheckpoint = true;
    bool hasLostSyncedData = false; ///< The stored recovery point is past the log end. Lower it before any append.
};

/// Without `mayRepair`, no file changes: rebuilt indexes stay in memory, and a bad tail is ignored, not truncated.
Result<LoadedLog> loadLog(FileSystem& disk, const Path& folder, std::int64_t indexIntervalBytes, bool mayRepair,
                          const ReportProblem& report);

/// "Offsets 4–6 are in a damaged batch at byte 96 of …0004.log: its checksum does not match."
[[nodiscard]] std::string describeDamage(Offset segment, const StoredBatch& damage);

} // namespace minikafka
