// `minikafka check`: shows that each step can be won, and cannot be won by accident.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/lessons/lesson.h"

namespace minikafka {

/// Each fault names its line. With none, every solution meets its goals, no wrong attempt does, and neither does
/// doing nothing for a minute; and no hint, reason or explanation is missing.
[[nodiscard]] std::vector<std::string> findFaults(const Lesson& lesson, FileSystem& disk);

} // namespace minikafka
