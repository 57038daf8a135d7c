// One attempt at a step's goals. The goals are checked after every step of the timeline, and are met at the first point
// where they all hold. They stay met whatever happens later, unless the learner goes back to before that point.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/sandbox.h"

namespace minikafka {

class Attempt {
public:
    Attempt(const LessonStep& step, Sandbox& sandbox) : m_step(step), m_sandbox(sandbox) {}

    /// Checks the goals. Call it whenever the sandbox changes. Returns true only at the moment when they become met.
    bool look();

    [[nodiscard]] std::optional<std::size_t> metAt() const { return m_metAt; }
    /// For each goal, the reason why it does not hold, or nothing if it holds.
    [[nodiscard]] const std::vector<std::optional<std::string>>& obstacles() const { return m_obstacles; }

private:
    const LessonStep& m_step;
    Sandbox& m_sandbox;
    std::optional<std::size_t> m_metAt;
    std::vector<std::optional<std::string>> m_obstacles;
};

struct Trial {
    std::optional<std::size_t> metAt;
    std::vector<std::optional<std::string>> obstacles;
    std::optional<Error> refusal; ///< The error of the first command that failed. The later commands still ran.
};

/// Plays `actions` from the step's start, with no window and no waiting. Fails only if the step's setup fails.
Result<Trial> tryOut(const LessonStep& step, const Script& actions, const MakeScratchDisk& makeDisk);

/// Whether the goals can still be met after `actions`, by the solution or by a final part of it. If not, there may be
/// another way, but going back is probably quicker.
[[nodiscard]] bool solutionStillWorks(const LessonStep& step, const std::vector<Command>& actions,
                                      const MakeScratchDisk& makeDisk);

} // namespace minikafka
