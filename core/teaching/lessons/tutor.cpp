#include "core/teaching/lessons/tutor.h"

#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/lessons/question.h"

namespace minikafka {
namespace {

std::int64_t membersAddedBy(const Script& script)
{
    std::int64_t count = 0;
    for (const ScriptLine& line : script) {
        const auto* members = line.command.as<command::AddMembers>();
        const auto* workers = line.command.as<command::AddWorkers>();
        count += members ? members->count : workers ? workers->count : 0;
    }
    return count;
}

} // namespace

std::size_t Tutor::firstOpenStep() const
{
    for (std::size_t index = 0; index < m_lesson->steps.size(); ++index) {
        if (m_progress.work().standingOf(*m_lesson, m_lesson->steps[index]) < Standing::Shown)
            return index;
    }
    return 0;
}

void Tutor::goToStep(std::size_t index)
{
    m_step = std::min(index, m_lesson->steps.size() - 1);
    m_prediction.reset();
    m_isShown = false;
    m_attempt = {};
    const auto begun = m_sandbox.begin(step().start);
    m_stepProblem = begun ? "" : begun.error().message;
    if (step().isReading())
        record([](StepWork&) {}); // To open it is to finish it.
    if (step().choices.empty())
        m_sandbox.resume(); // A step with a question stays paused, so that the picture matches the question.
}

Result<void> Tutor::predict(const std::vector<std::string>& answer)
{
    if (m_prediction || step().choices.empty())
        return {};
    if (auto read = assignOrFail(m_prediction, readPrediction(promptOf(step()), answer)); !read)
        return read;
    record([&](StepWork& work) { work.prediction = work.prediction ? work.prediction : m_prediction; });
    const Session* session = m_sandbox.session();
    const bool isFollowing = session && session->isFollowingRecord(); // That record must not run ahead.
    if (m_sandbox.state().length == 0 && !isFollowing)
        m_sandbox.resume();
    return {};
}

void Tutor::showSolution()
{
    if (step().solution.empty() && !step().goals.empty())
        return;
    record([](StepWork& work) { work.sawSolution = true; });
    m_isShown = m_isLoadingSolution = true;
    const auto begun = m_sandbox.begin(step().start);
    const auto played = begun ? m_sandbox.play(step().solution) : begun;
    m_stepProblem = played ? "" : played.error().message;
    m_isLoadingSolution = false;
    m_report(m_sandbox.goTo(0));
    m_sandbox.resume();
}

std::vector<FileState> Tutor::fileStates() const
{
    const auto stateOf = [this](const std::optional<Path>& file) {
        return file ? m_disk.state(*file).value_or(FileState{}) : FileState{};
    };
    std::vector<FileState> states{stateOf(m_lesson->file)};
    for (const LessonPicture& picture : m_lesson->pictures)
        states.push_back(stateOf(picture.file));
    return states;
}

bool Tutor::noticeEdits()
{
    const auto states = fileStates();
    if (!m_lesson->file || states.front() == FileState{} || std::exchange(m_fileStates, states) == states)
        return false; // Unchanged, or missing: some editors remove a file for a moment when they save it.
    const auto lesson = readLessonFile(m_disk, *m_lesson->file);
    m_fileProblem = lesson ? "" : lesson.error().message + "\nThe last good version is still on screen.";
    if (!lesson)
        return true;

    const Script actions = m_sandbox.steps(m_isShown ? 0 : m_sandbox.point());
    const auto prediction = m_prediction;
    const auto& steps = (*lesson)->steps;
    const auto same = std::ranges::find(steps, step().title, &LessonStep::title);
    const std::size_t index = same == steps.end() ? m_step : static_cast<std::size_t>(same - steps.begin());

    m_lesson = *lesson;
    goToStep(index);
    m_prediction = prediction && !step().choices.empty() ? matchToChoices(step(), *prediction) : std::nullopt;
    std::ignore = m_sandbox.play(actions); // Some actions may fail in the new version. That is not an error.
    return true;
}

void Tutor::moved()
{
    m_isOffCourse.reset();
    if (!m_attempt.look(step(), m_sandbox) || m_isShown)
        return;
    record([&](StepWork& work) {
        work.isSolved = true;
        work.actions.clear();
        for (const ScriptLine& line : m_sandbox.steps(m_sandbox.point()))
            work.actions.push_back(toText(line.command));
    });
}

/// After the solution was shown, work counts as the learner's own only if it starts again from the beginning.
void Tutor::branched(std::size_t point)
{
    if (point == 0 && !m_isLoadingSolution)
        m_isShown = false;
}

void Tutor::record(const std::function<void(StepWork&)>& edit)
{
    m_report(m_progress.change([&](Work& work) { edit(work.lessons[m_lesson->id][idFromTitle(step().title)]); }));
}

/// Whether the goals can still be met from here, by the solution or by a final part of it. If not, there may be another
/// way, but going back is probably quicker.
bool Tutor::solutionStillWorks() const
{
    const Script& solution = step().solution;
    for (auto tail = solution.begin(); tail != solution.end(); ++tail) {
        Script script = m_sandbox.steps(m_sandbox.point());
        script.insert(script.end(), tail, solution.end());
        if (const auto attempt = tryOut(step(), script, m_makeDisk); !attempt || attempt->metAt)
            return true;
    }
    return solution.empty();
}

/// Whether the solution no longer works from here. This takes several replays, so only a small, idle sandbox is tested.
bool Tutor::isOffCourse()
{
    constexpr std::size_t mostCommands = 100;
    constexpr std::int64_t mostRecords = 1'000;
    constexpr std::size_t longestSolution = 8;
    const std::size_t point = m_sandbox.point();
    if (!m_isOffCourse) {
        const bool isSmall
            = step().start.size() + point <= mostCommands && m_sandbox.recordsMoved() <= mostRecords
              && step().solution.size() <= longestSolution
              && checkBudget(step().solution, {mostRecords, sandboxBudget.bytes, std::chrono::minutes(1)});
        m_isOffCourse = point > 0 && isSmall && !m_sandbox.hasRunningClients() && !solutionStillWorks();
    }
    return *m_isOffCourse;
}

LessonState Tutor::state()
{
    using Phase = LessonState::Phase;
    LessonState state{.lesson = m_lesson, .step = m_step, .prediction = m_prediction, .isShown = m_isShown};
    state.problem = m_fileProblem.empty() ? m_stepProblem : m_fileProblem;

    const bool hasPredicted = m_prediction || step().choices.empty() || m_isShown;
    if (m_attempt.metAt || (hasPredicted && step().goals.empty()))
        state.phase = Phase::Explain;
    else if (hasPredicted)
        state.phase = Phase::Act;
    state.isOffCourse = state.phase == Phase::Act && !m_isShown && isOffCourse();
    if (const std::int64_t needed = membersAddedBy(step().solution); needed > 0 && state.phase == Phase::Act)
        state.hasEnoughMembers = membersAddedBy(m_sandbox.steps(m_sandbox.point())) >= needed;
    for (const auto& obstacle : m_attempt.obstacles)
        state.ticks.push_back(!obstacle);
    state.ticks.resize(step().goals.size());
    for (const LessonStep& each : m_lesson->steps)
        state.standings.push_back(m_progress.work().standingOf(*m_lesson, each));
    return state;
}

} // namespace minikafka
