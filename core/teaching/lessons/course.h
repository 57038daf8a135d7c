// Where lessons come from: the built-in course, a teacher's file, or a teacher's folder.
//
// A folder of lessons is a course. Each of its subfolders is a chapter, and the order is that of the names. The
// built-in course is such a folder too: resources/lessons.
#pragma once

#include "core/teaching/lessons/lesson.h"

namespace minikafka {

struct Chapter {
    std::string title;
    std::size_t first = 0; ///< The index of its first lesson in the course.
    std::size_t end = 0;
};

struct Course {
    static constexpr std::size_t maxLessons = 200;
    static constexpr int maxDepth = 3; ///< Of its subfolders.

    std::string title;
    std::vector<LessonPtr> lessons = {};
    std::vector<Chapter> chapters = {};
    std::optional<Path> folder = {};        ///< Empty for the built-in course.
    std::vector<std::string> problems = {}; ///< Why some of its files are left out.

    /// Finds the lesson by its id and its file, so it may be another version of it.
    [[nodiscard]] std::optional<std::size_t> indexOf(const Lesson& lesson) const;
};

using CoursePtr = std::shared_ptr<const Course>;

inline constexpr std::string_view sameTitleProblem
    = "Another lesson has this title. Progress is kept by title, so each needs its own.";

[[nodiscard]] const CoursePtr& builtInCourse();
[[nodiscard]] inline const std::vector<LessonPtr>& builtInLessons()
{
    return builtInCourse()->lessons;
}

/// The title for a folder or a file: "02-on-disk" and "2. On disk" both give "On disk".
[[nodiscard]] std::string titleOfName(std::string_view name);
/// The Markdown files in `folder` and in its subfolders, in the order of the course. A README is no lesson.
Result<std::vector<Path>> lessonFilesIn(FileSystem& disk, const Path& folder);
/// Whether `name` is a folder, and not meant as the name of a built-in lesson.
[[nodiscard]] bool namesCourse(FileSystem& disk, const std::string& name);
/// Fails if the folder has no lesson that can be read.
Result<CoursePtr> readCourse(FileSystem& disk, const Path& folder);

/// With its pictures. Each mistake starts with the file's name.
[[nodiscard]] ReadLesson readLessonFileInPart(FileSystem& disk, const Path& path);
/// The error has a line for each mistake.
Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path);
/// The first line of such an error, and how many more there are.
[[nodiscard]] Error firstMistakeOf(const Error& error);

/// `name` is the number, title or id of a built-in lesson.
Result<LessonPtr> findBuiltInLesson(const std::string& name);
/// Whether findLesson() takes `name` for the path of a file.
[[nodiscard]] bool namesLessonFile(FileSystem& disk, const std::string& name);
/// `name` is the path of a file, or else as for findBuiltInLesson().
Result<LessonPtr> findLesson(FileSystem& disk, const std::string& name);
/// The name by which findLesson() finds it.
[[nodiscard]] inline std::string nameOf(const Lesson& lesson)
{
    return lesson.file ? lesson.file->string() : lesson.id;
}

} // namespace minikafka
