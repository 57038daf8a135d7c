#include "core/teaching/lessons/proof.h"

#include "core/base/text/text.h"
#include "core/teaching/lessons/attempt.h"

namespace minikafka {
namespace {

class StepProof {
public:
    StepProof(const LessonStep& step, const MakeScratchDisk& makeDisk, std::vector<std::string>& faults)
        : m_step(step)
        , m_makeDisk(makeDisk)
        , m_faults(faults)
    {
    }

    void run()
    {
        checkParts();
        const auto idle = tryOut(m_step, thenIdle({}), m_makeDisk);
        if (!idle)
            return note(idle.error().message);
        if (m_step.goals.empty())
            return;
        if (idle->metAt)
            note(m_step.goals.front().line, idle->metAt == 0 ? "The goal holds before the learner has done anything."
                                                             : "The goal is met by just waiting.");
        if (!m_step.solution.empty())
            checkSolution();
        for (const Script& attempt : m_step.wrongAttempts)
            checkWrong(attempt);
    }

private:
    void checkParts()
    {
        for (const Choice& choice : m_step.choices) {
            if (!choice.isRight && choice.reason.empty())
                note(m_step.line, concat("The wrong choice \"", choice.text,
                                         "\" needs a line under it that says why it is tempting."));
        }
        const bool hasGoal = !m_step.goals.empty();
        for (const auto& [isMissing, part] :
             {std::pair(hasGoal && m_step.hint.empty(), "a ### Hint"),
              {hasGoal && m_step.solution.empty(), "a solution block"},
              {hasGoal && m_step.wrongAttempts.empty(), "a wrong block, with a typical mistake"},
              {m_step.explanation.empty(), "an ### Explain"}}) {
            if (isMissing)
                note(m_step.line, concat("This step needs ", part, "."));
        }
    }

    void checkSolution()
    {
        const auto trial = tryOut(m_step, m_step.solution, m_makeDisk);
        if (!trial || trial->refusal)
            return note(trial ? trial->refusal->message : trial.error().message);
        for (std::size_t i = 0; i < trial->obstacles.size(); ++i) {
            if (const auto& obstacle = trial->obstacles[i])
                note(m_step.goals[i].line,
                     concat("After the solution, \"", m_step.goals[i].label, "\" does not hold: ", *obstacle));
        }
    }

    void checkWrong(const Script& attempt)
    {
        const auto trial = tryOut(m_step, thenIdle(attempt), m_makeDisk);
        // A refused command may be the intended mistake. But an attempt on a topic that does not exist proves nothing.
        if (!trial || (trial->refusal && trial->refusal->code == ErrorCode::NotFound))
            note(trial ? trial->refusal->message : trial.error().message);
        else if (trial->metAt)
            note(attempt.front().number, "This wrong attempt meets the goal.");
    }

    [[nodiscard]] Script thenIdle(Script script) const
    {
        script.push_back({m_step.line, {command::Wait{std::chrono::minutes(1)}, {}}});
        return script;
    }

    void note(int line, std::string_view fault) { note(concat("Line ", line, ": ", fault)); }
    void note(const std::string& fault)
    {
        if (std::find(m_faults.begin(), m_faults.end(), fault) == m_faults.end()) // Later steps repeat a bad setup.
            m_faults.push_back(fault);
    }

    const LessonStep& m_step;
    const MakeScratchDisk& m_makeDisk;
    std::vector<std::string>& m_faults;
};

} // namespace

std::vector<std::string> findFaults(const Lesson& lesson, const MakeScratchDisk& makeDisk)
{
    std::vector<std::string> faults;
    if (lesson.steps.empty())
        faults.emplace_back("It could not be read.");
    for (const LessonStep& step : lesson.steps)
        StepProof(step, makeDisk, faults).run();
    return faults;
}

} // namespace minikafka
