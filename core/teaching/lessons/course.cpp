#include "core/teaching/lessons/course.h"

#include "core/base/io/files.h"
#include "core/teaching/lessons/lesson_texts.h"
#include "core/teaching/lessons/pictures.h"

#include <QRegularExpression>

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

void addToCourse(Course& course, LessonPtr lesson, const std::string& chapter)
{
    if (course.chapters.empty() || course.chapters.back().title != chapter)
        course.chapters.push_back({chapter, course.lessons.size()});
    course.lessons.push_back(std::move(lesson));
    course.chapters.back().end = course.lessons.size();
}

/// A folder's own lessons come before those of its subfolders.
void addLessonFiles(FileSystem& disk, const Path& folder, int depth, std::vector<Path>& files)
{
    std::vector<std::string> names = disk.list(folder).value_or(std::vector<std::string>{});
    std::erase_if(names, [](const std::string& it) {
        return it.starts_with('.') || equalsIgnoringCase(it, "readme.md") || it == "__MACOSX";
    });
    std::ranges::sort(names, NaturalOrder(), lowerCased);
    const auto isLesson = [](const std::string& it) {
        return lowerCased(it).ends_with(".md") || lowerCased(it).ends_with(".markdown");
    };
    std::ranges::stable_partition(names, isLesson);
    for (const std::string& name : names) {
        if (isLesson(name))
            files.push_back(folder / name);
        else if (depth > 0 && files.size() <= Course::maxLessons)
            addLessonFiles(disk, folder / name, depth - 1, files);
    }
}

} // namespace

std::string titleOfName(std::string_view name)
{
    static const QRegularExpression number(R"(^\d+[-_. )]+(?=.))");
    QString title = QString::fromUtf8(name).remove(number);
    if (!title.contains(' '))
        title.replace('-', ' ').replace('_', ' ');
    return title.replace(0, 1, title.left(1).toUpper()).toStdString();
}

std::optional<std::size_t> Course::indexOf(const Lesson& lesson) const
{
    const auto found = std::ranges::find_if(
        lessons, [&](const LessonPtr& it) { return it->id == lesson.id && it->file == lesson.file; });
    return found == lessons.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - lessons.begin()));
}

const CoursePtr& builtInCourse()
{
    static const CoursePtr course = [] {
        Course read{"Lessons"};
        for (const auto& [folder, markdown] : lessonTexts) {
            auto lesson = parseLesson(markdown);
            // A lesson that does not parse stays in the course with no steps, so that `minikafka check` fails on it.
            addToCourse(
                read,
                std::make_shared<const Lesson>(lesson ? std::move(*lesson) : Lesson{{}, lesson.error().message, {}}),
                titleOfName(folder));
        }
        return std::make_shared<const Course>(std::move(read));
    }();
    return course;
}

Result<std::vector<Path>> lessonFilesIn(FileSystem& disk, const Path& folder)
{
    if (const auto listed = disk.list(folder); !listed)
        return fail(listed.error());
    std::vector<Path> files;
    addLessonFiles(disk, folder, Course::maxDepth, files);
    if (files.empty())
        return fail(ErrorCode::NotFound, folder.string(), " has no lesson. A lesson is a file whose name ends in .md.");
    if (files.size() > Course::maxLessons)
        return fail(ErrorCode::TooLarge, folder.string(), " has too many lessons. The limit is ", Course::maxLessons,
                    " in a course.");
    return files;
}

bool namesCourse(FileSystem& disk, const std::string& name)
{
    return disk.list(name) && (!findBuiltInLesson(name) || lessonFilesIn(disk, name));
}

Result<CoursePtr> readCourse(FileSystem& disk, const Path& folder)
{
    const auto files = lessonFilesIn(disk, folder);
    if (!files)
        return fail(files.error());
    const Path plain = (folder / "").lexically_normal().parent_path();
    Course course{titleOfName(plain.filename().string()), {}, {}, folder};
    for (const Path& file : *files) {
        const auto lesson = readLessonFile(disk, file);
        if (!lesson)
            course.problems.push_back(firstMistakeOf(lesson.error()).message);
        else if (std::ranges::count(course.lessons, (*lesson)->id, &Lesson::id) > 0)
            course.problems.push_back(concat(file.filename().string(), ": ", sameTitleProblem));
        else
            addToCourse(course, *lesson, titleOfName(file.parent_path().filename().string()));
    }
    if (course.lessons.empty())
        return refuse(course.problems.front());
    return std::make_shared<const Course>(std::move(course));
}

ReadLesson readLessonFileInPart(FileSystem& disk, const Path& path)
{
    const auto bytes = readWhole(disk, path, maxLessonBytes);
    if (!bytes)
        return {{}, {bytes.error().message}};
    ReadLesson read = readLesson(*bytes);
    for (std::string& mistake : read.mistakes)
        mistake.insert(0, path.filename().string() + ": ");
    read.lesson.file = path;
    loadPictures(disk, read.lesson);
    return read;
}

Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path)
{
    auto lesson = readLessonFileInPart(disk, path).whole();
    return lesson ? Result<LessonPtr>(std::make_shared<const Lesson>(std::move(*lesson))) : fail(lesson.error());
}

Error firstMistakeOf(const Error& error)
{
    const auto lines = splitAt(error.message, '\n');
    return {error.code, lines.front()
                            + (lines.size() > 1 ? concat(" (And ", counted(std::ssize(lines) - 1, "more mistake"),
                                                         ". minikafka check lists them.)")
                                                : "")};
}

Result<LessonPtr> findBuiltInLesson(const std::string& name)
{
    return findInCourse(name, "lesson");
}

bool namesLessonFile(FileSystem& disk, const std::string& name)
{
    const bool isFile = disk.state(name) && !disk.list(name);
    return isFile || name.find('/') != std::string::npos || lowerCased(name).ends_with(".md");
}

Result<LessonPtr> findLesson(FileSystem& disk, const std::string& name)
{
    return namesLessonFile(disk, name) ? readLessonFile(disk, name) : findInCourse(name, "file or lesson");
}

} // namespace minikafka
