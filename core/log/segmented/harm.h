// Damaging a log on purpose, as a crash or a bad disk would, so that a class can watch the real recovery.
#pragma once

#include "core/log/segmented/segmented_log.h"

namespace minikafka {

struct HarmPlan {
    Harm harm;
    Path file;
    FilePosition position; ///< Where to cut, or the byte to change.
    std::string story;     ///< One sentence.
    Offset segment = 0;
};

/// With no `offset`, it takes the last record. It changes nothing.
Result<HarmPlan> planHarm(SegmentedLog& log, Harm harm, std::optional<Offset> offset);
/// The log must be closed, and then opened again.
Result<void> doHarm(FileSystem& disk, const HarmPlan& plan);

} // namespace minikafka
