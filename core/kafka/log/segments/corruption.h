// Damaging a log on purpose, as a crash or a bad disk would, so that a class can watch the real recovery.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

struct CorruptionPlan {
    Corruption corruption;
    Path file;
    FilePosition position; ///< Where to cut, or the byte to change.
    std::string story;     ///< One sentence.
    Offset segment = 0;
};

/// With no `offset`, it takes the last record. It changes nothing.
Result<CorruptionPlan> planCorruption(SegmentedLog& log, Corruption corruption, std::optional<Offset> offset);
/// The log must be closed, and then opened again.
Result<void> corruptFiles(FileSystem& disk, const CorruptionPlan& plan);

} // namespace minikafka
