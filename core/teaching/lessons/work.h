// A learner's work: for each step, the prediction and the actions that solved it. The file that keeps their progress
// and the file that they hand in have the same format, which docs/lessons.md describes.
#pragma once

#include "core/teaching/inspect/lesson_state.h"
#include "core/teaching/lessons/lesson.h"

#include <map>

namespace minikafka {

struct StepWork {
    std::optional<std::string> prediction; ///< The text of the first choice that they made.
    bool sawSolution = false;
    bool isSolved = false;            ///< By their own actions. Marking does not take this on trust.
    std::vector<std::string> actions; ///< Console lines.

    bool operator==(const StepWork&) const = default;
};

struct Work {
    static constexpr int formatVersion = 1;
    static constexpr std::int64_t maxBytes = std::int64_t(16) << 20;

    std::string student;
    /// By the ids of the lesson's title and the step's, so that steps may be added and moved.
    std::map<std::string, std::map<std::string, StepWork>> lessons;

    bool operator==(const Work&) const = default;

    /// Null if they have not touched it.
    [[nodiscard]] const StepWork* find(const Lesson& lesson, const LessonStep& step) const;
    [[nodiscard]] Standing standingOf(const Lesson& lesson, const LessonStep& step) const;
    [[nodiscard]] Standing standingOf(const Lesson& lesson) const;
};

[[nodiscard]] std::string workJson(const Work& work);
/// A file in a newer format fails with Unavailable.
Result<Work> parseWork(std::string_view bytes);

} // namespace minikafka
