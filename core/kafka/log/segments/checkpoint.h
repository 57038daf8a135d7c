// What lets a log open without being read: a small text file, `segment-checkpoint`, in the partition's folder.
//
// It holds the *recovery point*, below which everything has been synced, and a summary of each synced segment. A
// summary is believed only while the segment's file has the same identity, size and time. So an old checkpoint costs
// only some reading. With none, every segment is read and counts as synced.
//
// Kafka keeps the same knowledge in recovery-point-offset-checkpoint, cleaner-offset-checkpoint and a clean-shutdown
// marker. It keeps no summaries, since it never needs to say how many records there are.
#pragma once

#include "core/kafka/log/segments/log_segment.h"

#include <map>

namespace minikafka {

struct Checkpoint {
    static constexpr std::string_view fileName = "segment-checkpoint";

    struct Entry {
        SegmentSummary summary;
        FileState state;
    };

    Offset recoveryPoint = 0;
    Offset firstDirtyOffset = 0; ///< Compaction has seen everything before it.
    std::map<Offset, Entry> segments = {};

    /// Nothing, if the file is missing or damaged.
    static Result<std::optional<Checkpoint>> load(FileSystem& disk, const Path& folder);
    Result<void> store(FileSystem& disk, const Path& folder) const;
};

} // namespace minikafka
