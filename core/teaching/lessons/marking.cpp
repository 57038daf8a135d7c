#include "core/teaching/lessons/marking.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/lessons/question.h"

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

void addProblem(std::string& problems, std::string_view text)
{
    constexpr std::size_t longest = 2'000;
    problems = shortened(concat(problems, problems.empty() ? "" : " ", text), longest);
}

} // namespace

std::string_view StepMark::text() const
{
    constexpr auto texts
        = std::to_array<std::string_view>({"", "not marked", "not met", "shown", "met after shown", "met"});
    return texts.at(static_cast<std::size_t>(outcome));
}

const StepMark& WorkMarks::markOf(const LessonPtr& lesson, std::size_t step) const
{
    static const StepMark notBegun;
    const auto found = lessons.find(lesson);
    return found == lessons.end() ? notBegun : found->second.at(step);
}

WorkMarks Examiner::mark(const std::vector<LessonPtr>& lessons, const Result<Work>& work)
{
    if (!work)
        return {.isRead = false, .problem = work.error().message};
    m_deadline = std::chrono::steady_clock::now() + m_limit;
    WorkMarks marks;
    for (const LessonPtr& lesson : lessons) {
        if (!work->lessons.contains(lesson->id) || marks.lessons.contains(lesson))
            continue;
        for (auto& steps = marks.lessons[lesson]; const LessonStep& step : lesson->steps) {
            const StepWork* done = step.isReading() ? nullptr : work->find(*lesson, step);
            steps.push_back(done ? markStep(lesson, step, *done, marks.problem) : StepMark{});
            marks.met += steps.back().isMet() ? 1 : 0;
            marks.predicted += steps.back().isPredictionRight ? 1 : 0;
        }
    }
    for (const auto& [id, steps] : work->lessons) {
        if (std::ranges::count(lessons, id, &Lesson::id) + std::ranges::count(builtInLessons(), id, &Lesson::id) == 0)
            addProblem(marks.problem, concat("Lesson \"", shortened(id, 60),
                                             "\" is not marked: open its file, or give it before --answers."));
    }
    return marks;
}

StepMark Examiner::markStep(const LessonPtr& lesson, const LessonStep& step, const StepWork& work, std::string& problem)
{
    using Outcome = StepMark::Outcome;
    StepMark mark;
    if (work.prediction && !step.choices.empty()) {
        mark.prediction = matchToChoices(step, *work.prediction);
        mark.isPredictionRight = mark.prediction && rightAnswerOf(step).accepts(*mark.prediction);
        if (!mark.prediction)
            addProblem(problem, concat(lesson->title, " / ", step.title, ": the answer \"",
                                       shortened(predictionText(*work.prediction), 60),
                                       "\" does not fit the question as it is now."));
    }
    const bool isUnknown = step.goals.empty() && work.prediction && !mark.prediction;
    const auto isMet = step.goals.empty()     ? Result<bool>(mark.isPredictionRight)
                       : work.actions.empty() ? Result<bool>(false)
                                              : replay(lesson, step, work);
    if (!isMet)
        addProblem(problem, concat(lesson->title, " / ", step.title, ": ", isMet.error().message));
    else if (!*isMet && work.isSolved && !step.goals.empty())
        addProblem(problem,
                   concat(lesson->title, " / ", step.title, ": claimed, but the replay does not meet the goal."));

    if (isUnknown || (!isMet && isMet.error().code == ErrorCode::TimedOut))
        mark.outcome = Outcome::NotMarked;
    else if (isMet.value_or(false))
        mark.outcome = work.sawSolution ? Outcome::MetAfterShown : Outcome::Met;
    else
        mark.outcome = work.sawSolution ? Outcome::Shown : Outcome::NotMet;
    return mark;
}

Result<bool> Examiner::replay(const LessonPtr& lesson, const LessonStep& step, const StepWork& work)
{
    constexpr std::size_t mostRemembered = 50'000;
    if (work.actions.size() > Sandbox::maxSteps)
        return fail(ErrorCode::TooLarge, "The limit is ", counted(Sandbox::maxSteps, "action"), ".");
    const auto actions = parseActions(work.actions, 1);
    if (!actions)
        return fail(actions.error());
    const std::tuple key(lesson, step.line, sha256Of(joined(work.actions, "\n", json::quote)));
    if (const auto known = m_replays.find(key); known != m_replays.end())
        return known->second;

    const auto mayGoOn = [this]() -> Result<void> {
        if (m_isStopped || std::chrono::steady_clock::now() >= m_deadline)
            return fail(ErrorCode::TimedOut, "The limit for replaying one student's work is ",
                        durationText(m_limit.count()), ".");
        return {};
    };
    const auto attempt = tryOut(step, *actions, m_makeDisk, mayGoOn);
    if (const auto inTime = mayGoOn(); !inTime && !(attempt && attempt->metAt))
        return fail(inTime.error());
    if (!attempt)
        return fail(attempt.error());
    if (m_replays.size() == mostRemembered)
        m_replays.clear();
    return m_replays[key] = attempt->metAt.has_value();
}

std::vector<Path> workFilesAt(FileSystem& disk, const Path& path)
{
    constexpr int deepest = 4;
    std::vector<Path> files;
    collectFiles(disk, path, deepest, files);
    return files;
}

Result<Work> readWorkFile(FileSystem& disk, const Path& path)
{
    const auto bytes = readWhole(disk, path, Work::maxBytes);
    return bytes ? parseWork(*bytes) : fail(bytes.error());
}

} // namespace minikafka
