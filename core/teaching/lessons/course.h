// Where lessons come from: those in resources/lessons, which are built into the program, and teachers' own files.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/lessons/lesson.h"

namespace minikafka {

using LessonPtr = std::shared_ptr<const Lesson>;

/// In the order of the course.
[[nodiscard]] const std::vector<LessonPtr>& builtInLessons();

/// An error starts with the file's name.
Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path);

struct FoundLesson {
    LessonPtr lesson;
    std::optional<Path> file;
};

/// `name` is a file, or else a built-in lesson's number, title or id.
Result<FoundLesson> findLesson(FileSystem& disk, const std::string& name);

} // namespace minikafka
