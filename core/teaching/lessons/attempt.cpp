#include "core/teaching/lessons/attempt.h"

namespace minikafka {

bool Attempt::look(const LessonStep& step, Sandbox& sandbox)
{
    if (metAt && *metAt <= sandbox.point())
        return false;
    obstacles.clear();
    for (const Goal& goal : step.goals)
        obstacles.push_back(obstacleTo(goal, sandbox.session()->facts()));
    const bool isMet = !obstacles.empty() && std::ranges::none_of(obstacles, [](auto& it) { return it.has_value(); });
    metAt = isMet ? std::optional(sandbox.point()) : std::nullopt;
    return isMet;
}

Result<Attempt> tryOut(const LessonStep& step, const Script& actions, const MakeScratchDisk& makeDisk,
                       const std::function<Result<void>()>& mayGoOn)
{
    VirtualClock wall; // This clock never moves, so only a `wait` command lets time pass.
    Sandbox sandbox(makeDisk(), wall, false);
    Attempt attempt;
    sandbox.setListener({.moved = [&] { attempt.look(step, sandbox); }, .mayGoOn = mayGoOn});
    if (const auto begun = sandbox.begin(step.start); !begun)
        return fail(begun.error());

    for (const ScriptLine& line : actions) {
        const auto played = sandbox.play({line});
        if (!played && !attempt.refusal)
            attempt.refusal = played.error();
    }
    return attempt;
}

} // namespace minikafka
