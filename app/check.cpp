#include "core/teaching/lessons/check.h"
#include "app/subcommands.h"

namespace minikafka {
namespace {

/// Replaces each folder in `names` with the Markdown files in that folder.
std::vector<std::string> withFoldersOpened(const std::vector<std::string>& names, FileSystem& disk)
{
    std::vector<std::string> opened;
    for (const std::string& name : names) {
        const std::size_t before = opened.size();
        for (const std::string& inside : disk.list(name).value_or(std::vector<std::string>{})) {
            if (lowerCased(inside).ends_with(".md") && !inside.starts_with('.'))
                opened.push_back((Path(name) / inside).string());
        }
        if (opened.size() == before)
            opened.push_back(name);
    }
    return opened;
}

bool prove(const Lesson& lesson, FileSystem& disk)
{
    const auto faults = findFaults(lesson, temporaryDisksOn(disk));
    std::cout << (faults.empty() ? "ok      " : "FAILED  ") << lesson.title << " ("
              << counted(std::ssize(lesson.steps), "step") << ")\n";
    for (const std::string& fault : faults)
        std::cout << "        " << (lesson.file ? lesson.file->filename().string() + ": " : "") << fault << '\n';
    return faults.empty();
}

bool mark(const std::vector<LessonPtr>& lessons, const std::vector<Path>& answers, FileSystem& disk)
{
    const Marks marks = markWork(lessons, answers, disk, temporaryDisksOn(disk));
    std::cout << marks.csv;
    if (marks.files == 0)
        complain("There are no files to mark.");
    else if (marks.unreadable > 0)
        complain(marks.unreadable, " of ", counted(static_cast<std::int64_t>(marks.files), "file"),
                 " could not be read. The column \"problem\" says why.");
    return marks.unreadable < marks.files;
}

} // namespace

bool check(const Options& options)
{
    DiskFileSystem disk;
    auto lessons = options.lessons.empty() ? builtInLessons() : std::vector<LessonPtr>();
    bool isFine = true;
    for (const std::string& name : withFoldersOpened(options.lessons, disk)) {
        const auto found = findLesson(disk, name);
        if (found)
            lessons.push_back(*found);
        else
            complain(found.error().message);
        isFine = isFine && found;
    }

    if (!options.answers.empty())
        return isFine && mark(lessons, options.answers, disk);
    for (const LessonPtr& lesson : lessons)
        isFine = prove(*lesson, disk) && isFine;
    return isFine;
}

} // namespace minikafka
