// One attempt at a step's goals. The goals are checked after every step of the timeline, and are met at the first point
// where they all hold. They stay met whatever happens later, unless the learner goes back to before that point.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/sandbox.h"

namespace minikafka {

struct Attempt {
    std::optional<std::size_t> metAt;
    /// For each goal, the reason why it does not hold, or nothing if it holds.
    std::vector<std::optional<std::string>> obstacles;
    std::optional<Error> refusal; ///< From tryOut(): the error of the first command that failed. The rest still ran.

    /// Checks the goals. Call it whenever the sandbox changes. Returns true only at the moment when they become met.
    bool look(const LessonStep& step, Sandbox& sandbox);
};

/// Plays `actions` from the step's start, with no window and no waiting. Fails only if the step's setup fails.
/// `mayGoOn` is asked before each action and each tick of a client. After an error from it, those fail.
Result<Attempt> tryOut(const LessonStep& step, const Script& actions, const MakeScratchDisk& makeDisk,
                       const std::function<Result<void>()>& mayGoOn = Sandbox::Listener{}.mayGoOn);

} // namespace minikafka
