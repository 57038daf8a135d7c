// Finds lessons. The files in resources/lessons are built into the program, and teachers can add their own files.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/lessons/lesson.h"

namespace minikafka {

using LessonPtr = std::shared_ptr<const Lesson>;

/// Returns the built-in lessons, in the order of the course.
[[nodiscard]] const std::vector<LessonPtr>& builtInLessons();

/// An error in the lesson's text is reported with the file's name in front.
Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path);

struct FoundLesson {
    LessonPtr lesson;
    std::optional<Path> file;
};

/// `name` is the path of a file, or the number, title or id of a built-in lesson.
Result<FoundLesson> findLesson(FileSystem& disk, const std::string& name);

} // namespace minikafka
