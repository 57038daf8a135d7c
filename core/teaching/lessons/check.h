// What `minikafka check` does: it tests a lesson (proof.cpp), or marks the students' work (marking.cpp).
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/scratch_disk.h"

namespace minikafka {

/// Proves that each step of a lesson can be solved, and cannot be solved by accident.
/// Returns the faults, each with its line number. No faults means: every solution meets its goals, no wrong attempt
/// meets them, waiting for a minute does not meet them, and no hint, reason or explanation is missing.
[[nodiscard]] std::vector<std::string> findFaults(const Lesson& lesson, const MakeScratchDisk& makeDisk);

struct Marks {
    std::string csv; ///< A row for each file, and a column for each step.
    std::size_t files = 0;
    std::size_t unreadable = 0;
};

/// A goal counts as met only if replaying the student's actions meets it, whatever the student's file claims.
/// A folder among `paths` stands for the files in it and in its subfolders.
[[nodiscard]] Marks markWork(const std::vector<LessonPtr>& lessons, const std::vector<Path>& paths, FileSystem& disk,
                             const MakeScratchDisk& makeDisk);

} // namespace minikafka
