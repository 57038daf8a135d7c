#include "core/teaching/lessons/attempt.h"

namespace minikafka {

bool Attempt::look()
{
    if (m_metAt && *m_metAt <= m_sandbox.point())
        return false;
    m_obstacles.clear();
    for (const Goal& goal : m_step.goals)
        m_obstacles.push_back(obstacleTo(goal, m_sandbox.session()->facts()));
    const bool isMet = !m_obstacles.empty() && std::none_of(m_obstacles.begin(), m_obstacles.end(), [](const auto& it) {
        return it.has_value();
    });
    m_metAt = isMet ? std::optional(m_sandbox.point()) : std::nullopt;
    return isMet;
}

Result<Trial> tryOut(const LessonStep& step, const Script& actions, const MakeScratchDisk& makeDisk)
{
    VirtualClock wall; // This clock never moves, so only a `wait` command lets time pass.
    Sandbox sandbox(makeDisk(), wall, false);
    Attempt attempt(step, sandbox);
    sandbox.setListener({.moved = [&] { attempt.look(); }});
    if (const auto begun = sandbox.begin(step.start); !begun)
        return fail(begun.error());

    Trial trial;
    for (const ScriptLine& line : actions) {
        const auto played = sandbox.play({line});
        if (!played && !trial.refusal)
            trial.refusal = played.error();
    }
    trial.metAt = attempt.metAt();
    trial.obstacles = attempt.obstacles();
    return trial;
}

bool solutionStillWorks(const LessonStep& step, const std::vector<Command>& actions, const MakeScratchDisk& makeDisk)
{
    for (auto tail = step.solution.begin(); tail != step.solution.end(); ++tail) {
        Script script;
        for (const Command& command : actions)
            script.push_back({0, command});
        script.insert(script.end(), tail, step.solution.end());
        if (const auto trial = tryOut(step, script, makeDisk); !trial || trial->metAt)
            return true;
    }
    return step.solution.empty();
}

} // namespace minikafka
