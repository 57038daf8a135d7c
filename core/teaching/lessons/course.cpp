#include "core/base/io/files.h"
#include "core/base/text/text.h"
#include "core/teaching/lessons/lesson.h"
#include "core/teaching/lessons/lesson_texts.h"

namespace minikafka {
namespace {

/// `sought` says, in the error, what the name could have stood for.
Result<LessonPtr> findInCourse(const std::string& name, std::string_view sought)
{
    std::vector<std::string> ids;
    for (const LessonPtr& lesson : builtInLessons()) {
        ids.push_back(lesson->id);
        if (lesson->id == idFromTitle(name) || toInteger(name) == std::ssize(ids))
            return lesson;
    }
    const std::string guess = didYouMean(idFromTitle(name), ids);
    return fail(ErrorCode::NotFound, "There is no ", sought, " called \"", shortened(name, 60), "\".",
                guess.empty() ? concat(" Give a number from 1 to ", ids.size(), ", or one of ", alternatives(ids), ".")
                              : guess);
}

} // namespace

const std::vector<LessonPtr>& builtInLessons()
{
    static const std::vector<LessonPtr> lessons = [] {
        std::vector<LessonPtr> parsed;
        for (const std::string_view text : lessonTexts) {
            auto lesson = parseLesson(text);
            // A lesson that does not parse stays in the course with no steps, so that `minikafka check` fails on it.
            parsed.push_back(
                std::make_shared<const Lesson>(lesson ? std::move(*lesson) : Lesson{{}, lesson.error().message, {}}));
        }
        return parsed;
    }();
    return lessons;
}

Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path)
{
    const auto bytes = readWhole(disk, path, maxLessonBytes);
    if (!bytes)
        return fail(bytes.error());
    auto lesson = parseLesson(*bytes);
    if (!lesson)
        return fail(lesson.error().code, path.filename().string(), ": ", lesson.error().message);
    lesson->file = path;
    return std::make_shared<const Lesson>(std::move(*lesson));
}

Result<LessonPtr> findBuiltInLesson(const std::string& name)
{
    return findInCourse(name, "lesson");
}

Result<LessonPtr> findLesson(FileSystem& disk, const std::string& name)
{
    const bool isFile = disk.state(name) && !disk.list(name);
    if (isFile || name.find('/') != std::string::npos || lowerCased(name).ends_with(".md"))
        return readLessonFile(disk, name);
    return findInCourse(name, "file or lesson");
}

} // namespace minikafka
