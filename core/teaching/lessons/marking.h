// `minikafka check --answers`: marks the students' work. A goal counts as met only if replaying the student's actions
// meets it, whatever the student's file claims.
#pragma once

#include "core/base/text/encoding.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/sandbox/scratch_disk.h"

namespace minikafka {

struct Marks {
    std::string csv; ///< A row for each file, and a column for each step.
    std::size_t files = 0;
    std::size_t unreadable = 0;
};

/// A folder among `paths` stands for the files in it and in its subfolders.
[[nodiscard]] Marks markWork(const std::vector<LessonPtr>& lessons, const std::vector<Path>& paths, FileSystem& disk,
                             const MakeScratchDisk& makeDisk);

} // namespace minikafka
