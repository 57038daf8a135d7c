// What `minikafka check` does to a lesson. With --answers it marks work instead: see marking.h.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/scratch_disk.h"

namespace minikafka {

/// Proves that each step of a lesson can be solved, and cannot be solved by accident.
/// Returns the faults, each with its line number. No faults means: every solution meets its goals, no wrong attempt
/// meets them, waiting for a minute does not meet them, and no hint, reason, explanation or picture is missing.
[[nodiscard]] std::vector<std::string> findFaults(const Lesson& lesson, const MakeScratchDisk& makeDisk);

} // namespace minikafka
