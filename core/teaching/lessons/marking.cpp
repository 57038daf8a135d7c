#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/check.h"
#include "core/teaching/lessons/work.h"

namespace minikafka {
namespace {

void collectFiles(FileSystem& disk, const Path& path, int depth, std::vector<Path>& files)
{
    auto names = disk.list(path);
    if (!names)
        return files.push_back(path);
    std::sort(names->begin(), names->end(), NaturalOrder());
    for (const std::string& name : *names) {
        if (depth > 0 && !name.starts_with('.') && name != "__MACOSX") // Skip hidden files and archive leftovers.
            collectFiles(disk, path / name, depth - 1, files);
    }
}

Result<bool> replays(const LessonStep& step, const StepWork& work, const MakeScratchDisk& makeDisk)
{
    if (work.actions.size() > Sandbox::maxSteps)
        return fail(ErrorCode::TooLarge, "The limit is ", counted(Sandbox::maxSteps, "action"), ".");
    const auto actions = parseActions(work.actions, 1);
    const auto attempt = actions ? tryOut(step, *actions, makeDisk) : fail(actions.error());
    return attempt ? Result<bool>(attempt->metAt.has_value()) : fail(attempt.error());
}

struct Row {
    std::int64_t met = 0;
    std::int64_t predicted = 0;
    std::string problem;
    std::string cells;

    void complain(std::string_view text) { append(problem, problem.empty() ? "" : " ", text); }

    void mark(const Lesson& lesson, const LessonStep& step, const StepWork* work, const MakeScratchDisk& makeDisk)
    {
        cells += ',';
        if (!work)
            return;
        const bool isRight = std::any_of(step.choices.begin(), step.choices.end(),
                                         [&](const Choice& it) { return it.isRight && it.text == work->prediction; });
        const auto isMet = step.goals.empty()      ? Result<bool>(isRight)
                           : work->actions.empty() ? Result<bool>(false)
                                                   : replays(step, *work, makeDisk);
        if (!isMet)
            complain(concat(lesson.title, " / ", step.title, ": ", isMet.error().message));
        else if (!*isMet && work->isSolved && !step.goals.empty())
            complain(concat(lesson.title, " / ", step.title, ": claimed, but the replay does not meet the goal."));
        predicted += isRight ? 1 : 0;
        met += isMet.value_or(false) ? 1 : 0;
        if (isMet.value_or(false))
            cells += work->sawSolution ? "met after shown" : "met";
        else
            cells += work->sawSolution ? "shown" : "not met";
    }
};

} // namespace

Marks markWork(const std::vector<LessonPtr>& lessons, const std::vector<Path>& paths, FileSystem& disk,
               const MakeScratchDisk& makeDisk)
{
    constexpr int deepest = 4;
    std::vector<Path> files;
    for (const Path& path : paths)
        collectFiles(disk, path, deepest, files);

    Marks marks{"student,file,goals met,predictions right,problem", files.size(), 0};
    for (const LessonPtr& lesson : lessons) {
        for (const LessonStep& step : lesson->steps)
            append(marks.csv, ",", csvCell(concat(lesson->title, " / ", step.title)));
    }
    for (const Path& file : files) {
        const auto bytes = readWhole(disk, file, Work::maxBytes);
        const auto read = bytes ? parseWork(*bytes) : fail(bytes.error());
        const Work work = read.value_or(Work{});
        Row row;
        if (!read) {
            row.complain(read.error().message);
            ++marks.unreadable;
        }
        for (const LessonPtr& lesson : lessons) {
            for (const LessonStep& step : lesson->steps)
                row.mark(*lesson, step, work.find(*lesson, step), makeDisk);
        }
        for (const auto& [id, steps] : work.lessons) {
            if (std::ranges::count(lessons, id, &Lesson::id) + std::ranges::count(builtInLessons(), id, &Lesson::id)
                == 0)
                row.complain(
                    concat("Lesson \"", shortened(id, 60), "\" is not marked: give its file before --answers."));
        }
        constexpr std::size_t longestCell = 2'000;
        append(marks.csv, "\r\n", csvCell(shortened(work.student, longestCell)), ",", csvCell(file.string()), ",",
               read ? concat(row.met, ",", row.predicted) : ",", ",", csvCell(shortened(row.problem, longestCell)),
               row.cells);
    }
    marks.csv = markedForSpreadsheets(marks.csv + "\r\n");
    return marks;
}

} // namespace minikafka
