#include "core/teaching/lessons/check.h"

#include "app/subcommands.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/lessons/gradebook.h"

namespace minikafka {
namespace {

/// What the command line names. Each mistake in reading it has been printed.
struct Named {
    std::vector<LessonPtr> lessons;
    std::set<LessonPtr> partial = {}; ///< Those that had a mistake. They hold the steps that can still be tried.
    bool isWhole = true;

    void report(const std::string& mistake)
    {
        complain(mistake);
        isWhole = false;
    }

    void addFile(FileSystem& disk, const Path& file)
    {
        auto [lesson, mistakes] = readLessonFileInPart(disk, file);
        for (const std::string& mistake : mistakes)
            report(mistake);
        if (lesson.id.empty())
            return;
        lessons.push_back(std::make_shared<const Lesson>(std::move(lesson)));
        if (!mistakes.empty())
            partial.insert(lessons.back());
    }

    void addCourse(FileSystem& disk, const Path& folder)
    {
        const auto files = lessonFilesIn(disk, folder);
        if (!files)
            return report(files.error().message);
        std::set<std::string> ids;
        for (const Path& file : *files) {
            const std::size_t before = lessons.size();
            addFile(disk, file);
            if (lessons.size() > before && !ids.insert(lessons.back()->id).second)
                report(concat(file.filename().string(), ": ", sameTitleProblem));
        }
    }

    void add(FileSystem& disk, const std::string& name)
    {
        if (namesCourse(disk, name))
            addCourse(disk, name);
        else if (namesLessonFile(disk, name))
            addFile(disk, name);
        else if (const auto builtIn = findLesson(disk, name))
            lessons.push_back(*builtIn);
        else
            report(builtIn.error().message);
    }
};

bool prove(const Lesson& lesson, bool isPartial, FileSystem& disk)
{
    const auto faults = findFaults(lesson, temporaryDisksOn(disk));
    std::cout << (faults.empty() && !isPartial ? "ok      " : "FAILED  ") << lesson.title << " ("
              << counted(std::ssize(lesson.steps), "step") << (isPartial ? " could be tried" : "") << ")\n";
    for (const std::string& fault : faults)
        std::cout << "        " << (lesson.file ? lesson.file->filename().string() + ": " : "") << fault << '\n';
    return faults.empty();
}

bool mark(const std::vector<LessonPtr>& lessons, const std::vector<Path>& answers, FileSystem& disk)
{
    const Gradebook book = markFiles(lessons, answers, disk, temporaryDisksOn(disk));
    const auto unreadable = std::ranges::count_if(book.rows, [](const GradebookRow& it) { return !it.marks->isRead; });
    std::cout << marksCsv(book, "file");
    if (book.rows.empty())
        complain("There are no files to mark.");
    else if (unreadable > 0)
        complain(unreadable, " of ", counted(std::ssize(book.rows), "file"),
                 " could not be read. The column \"problem\" says why.");
    return unreadable < std::ssize(book.rows);
}

} // namespace

bool check(const Options& options)
{
    DiskFileSystem disk;
    Named named{options.lessons.empty() ? builtInLessons() : std::vector<LessonPtr>()};
    for (const std::string& name : options.lessons)
        named.add(disk, name);
    if (!options.answers.empty())
        return named.isWhole && mark(named.lessons, options.answers, disk);
    bool isFine = named.isWhole;
    for (const LessonPtr& lesson : named.lessons)
        isFine = prove(*lesson, named.partial.contains(lesson), disk) && isFine;
    return isFine;
}

} // namespace minikafka
