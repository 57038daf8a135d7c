// `segment-checkpoint`, a small text file in the partition's folder. With it, a log opens without reading its segments.
//
// It holds the *recovery point*, below which everything has been synced, and a summary of each synced segment. A
// summary is used only if the segment's file still has the same identity, size and modification time. So an outdated
// checkpoint only causes more reading. Without a checkpoint, every segment is read and is assumed to be synced.
//
// Kafka keeps the same information in recovery-point-offset-checkpoint, cleaner-offset-checkpoint and a clean-shutdown
// marker. It keeps no summaries, because it never needs to report the number of records.
#pragma once

#include "core/kafka/log/segments/log_segment.h"

namespace minikafka {

struct Checkpoint {
    static constexpr std::string_view fileName = "segment-checkpoint";

    struct Entry {
        SegmentSummary summary;
        FileState state;
    };

    Offset recoveryPoint = 0;
    Offset firstDirtyOffset = 0; ///< Compaction has processed every offset before this one.
    std::map<Offset, Entry> segments = {};

    /// Returns nothing if the file is missing or damaged.
    static Result<std::optional<Checkpoint>> load(FileSystem& disk, const Path& folder);
    Result<void> store(FileSystem& disk, const Path& folder) const;
};

} // namespace minikafka
