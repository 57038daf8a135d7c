// One go at a step's goals. They are looked at after every step of the timeline, and are met at the first point where
// all hold together. What happens later takes nothing away; going back before that point does.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/sandbox/sandbox.h"

namespace minikafka {

class Attempt {
public:
    Attempt(const LessonStep& step, Sandbox& sandbox) : m_step(step), m_sandbox(sandbox) {}

    /// Call it whenever the sandbox has moved. Returns whether that met the goals just now.
    bool look();

    [[nodiscard]] std::optional<std::size_t> metAt() const { return m_metAt; }
    /// For each goal, what stands in its way, if anything.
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
    std::optional<Error> refusal; ///< The first command that failed. As in the window, the others still ran.
};

/// Plays `actions` from the step's start, with no window and no waiting. Fails only if that start cannot be reached.
Result<Trial> tryOut(const LessonStep& step, const Script& actions, FileSystem& disk);

/// Whether the solution, or any tail of it, meets the goals when it follows `actions`. If not, there may still be a way
/// on, but going back is likely the shorter one.
[[nodiscard]] bool solutionStillWorks(const LessonStep& step, const std::vector<Command>& actions, FileSystem& disk);

} // namespace minikafka
