#include "core/base/text/text.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/check.h"
#include "core/teaching/lessons/question.h"

namespace minikafka {
namespace {

struct StepProof {
    const LessonStep& step;
    const MakeScratchDisk& makeDisk;
    std::vector<std::string>& faults;

    void run()
    {
        checkParts();
        const auto idle = tryOut(step, thenIdle({}), makeDisk);
        if (!idle)
            return note(idle.error().message);
        if (step.goals.empty())
            return;
        if (idle->metAt)
            note(step.goals.front().line, idle->metAt == 0 ? "The goal holds before the learner has done anything."
                                                           : "The goal is met by just waiting.");
        if (!step.solution.empty())
            checkSolution();
        for (const Script& attempt : step.wrongAttempts)
            checkWrong(attempt);
    }

    void checkParts()
    {
        for (const Choice& choice : step.choices) {
            if (std::ranges::count(step.choices, choice.text, &Choice::text) > 1)
                note(step.line, concat("The choice \"", choice.text, "\" is there twice."));
            if (step.tolerance && !choice.isRight
                && rightAnswerOf(step).accepts(predictionOf(readTypedNumber(choice.text).value_or(0))))
                note(step.line, concat("The wrong number ", choice.text, " counts as right."));
            if (!choice.isRight && choice.reason.empty())
                note(step.line, concat("The wrong choice \"", choice.text,
                                       "\" needs a line under it that says why it is tempting."));
        }
        const bool hasGoal = !step.goals.empty();
        for (const auto& [isMissing, part] :
             {std::pair(hasGoal && step.hint.empty(), "a ### Hint"),
              {hasGoal && step.solution.empty(), "a solution block"},
              {hasGoal && step.wrongAttempts.empty(), "a wrong block, with a typical mistake"},
              {step.explanation.empty(), "an ### Explain"}}) {
            if (isMissing)
                note(step.line, concat("This step needs ", part, "."));
        }
    }

    void checkSolution()
    {
        const auto trial = tryOut(step, step.solution, makeDisk);
        if (!trial || trial->refusal)
            return note(trial ? trial->refusal->message : trial.error().message);
        for (std::size_t i = 0; i < trial->obstacles.size(); ++i) {
            if (const auto& obstacle = trial->obstacles[i])
                note(step.goals[i].line,
                     concat("After the solution, \"", step.goals[i].label, "\" does not hold: ", *obstacle));
        }
    }

    void checkWrong(const Script& attempt)
    {
        const auto trial = tryOut(step, thenIdle(attempt), makeDisk);
        // A refused command may be the intended mistake. But an attempt on a topic that does not exist proves nothing.
        if (!trial || (trial->refusal && trial->refusal->code == ErrorCode::NotFound))
            note(trial ? trial->refusal->message : trial.error().message);
        else if (trial->metAt)
            note(attempt.front().number, "This wrong attempt meets the goal.");
    }

    [[nodiscard]] Script thenIdle(Script script) const
    {
        script.push_back({step.line, {command::Wait{std::chrono::minutes(1)}, {}}});
        return script;
    }

    void note(int line, std::string_view fault) { note(concat("Line ", line, ": ", fault)); }
    void note(const std::string& fault)
    {
        if (std::find(faults.begin(), faults.end(), fault) == faults.end()) // Later steps repeat a bad setup.
            faults.push_back(fault);
    }
};

} // namespace

std::vector<std::string> findFaults(const Lesson& lesson, const MakeScratchDisk& makeDisk)
{
    std::vector<std::string> faults;
    if (lesson.id.empty())
        faults.emplace_back("It could not be read.");
    for (const LessonPicture& picture : lesson.pictures) {
        if (!picture.png)
            faults.push_back(concat("Line ", picture.line, ": The picture ", picture.source, " cannot be shown. ",
                                    picture.png.error().message));
    }
    for (const LessonStep& step : lesson.steps)
        StepProof{step, makeDisk, faults}.run();
    return faults;
}

} // namespace minikafka
