// Opening a log, and recovering it from whatever happened while we were away.
//
// 1. Finish a compaction that had reached its point of no return, and drop one that had not.
// 2. Believe the checkpoint about each segment that it knows. After a clean stop that is all of them.
// 3. Read every other segment, check each batch, and build its indexes again.
//
// What damage means depends on where it is. Past the recovery point, a power cut may have lost any write and kept a
// later one, so the log is cut at the first bad batch, as in Kafka: what remains is a prefix of what was appended.
// Below it, the data was once safe, and the later records are as good as ever. They stay, and so does the damage,
// which no fetch will serve. Unlike Kafka we delete nothing: what is cut goes to a file beside the segment.
#pragma once

#include "core/kafka/log/log.h"
#include "core/kafka/log/segments/checkpoint.h"

#include <deque>

namespace minikafka {

using Segments = std::deque<std::unique_ptr<LogSegment>>;

struct LoadedLog {
    Segments segments; ///< At least one.
    Offset recoveryPoint = 0;
    Offset firstDirtyOffset = 0;
    std::vector<OffsetRange> damaged;
    bool matchesCheckpoint = true;
    bool hasLostSyncedData = false; ///< The stored recovery point is past the end, and must come down before an append.
};

/// Unless it `mayRepair`, it changes no file: the indexes stay in memory, and what it would cut is only left out.
Result<LoadedLog> loadLog(FileSystem& disk, const Path& folder, std::int64_t indexIntervalBytes, bool mayRepair,
                          const ReportProblem& report);

/// "Offsets 4–6 are in a damaged batch at byte 96 of …0004.log: its checksum does not match."
[[nodiscard]] std::string describeDamage(Offset segment, const StoredBatch& damage);

} // namespace minikafka
