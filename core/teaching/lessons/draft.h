// "Make a lesson from this": turns what was done on stage into a lesson file that passes `minikafka check`.
//
// The last few things that were done become steps, and everything before them becomes the setup. A step's goals are the
// figures that it changed, and its question asks for the first of them. The words are for the teacher to replace.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/scratch_disk.h"

namespace minikafka {

/// `start` leads from an empty sandbox to where `actions` begin. It stays in the setup.
Result<std::string> draftLesson(std::string_view title, Script start, const Script& actions,
                                const MakeScratchDisk& makeDisk);

} // namespace minikafka
