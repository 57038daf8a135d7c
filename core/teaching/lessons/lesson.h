// A lesson, as read from its Markdown file. docs/lessons.md describes that file.
//
// Every step starts from a state that its author chose, never from wherever the learner ended. So a question's answer
// is always true of the picture, no slip carries over, and each step can be proved and marked on its own.
#pragma once

#include "core/teaching/commands/script.h"
#include "core/teaching/lessons/goal.h"

namespace minikafka {

/// For what the window has no control of its own.
struct StepButton {
    std::string label;
    Script commands;
};

struct Choice {
    std::string text;
    std::string reason; ///< Why a wrong one is tempting.
    bool isRight = false;
};

/// The prose is Markdown.
struct LessonStep {
    std::string title;
    int line = 0;
    Script start; ///< All that leads from an empty sandbox to this step's first moment.

    std::string question;
    std::vector<Choice> choices;     ///< None, in a step that has only a task.
    std::vector<std::string> hidden; ///< Numbers on screen that would give the answer away: "lag", "position".

    std::string task;
    std::vector<HttpCall> requests; ///< For the learner to copy into a terminal.
    std::vector<Goal> goals;        ///< None, in a step that has only a question.
    std::string hint;
    Script solution;
    std::vector<Script> wrongAttempts;

    std::string explanation;
    std::vector<StepButton> buttons = {};
};

struct Lesson {
    std::string id; ///< The title in lower case, with hyphens. Progress is kept under it.
    std::string title;
    std::vector<LessonStep> steps;
};

inline constexpr std::int64_t maxLessonBytes = std::int64_t(1) << 20;
inline constexpr std::size_t maxLessonSteps = 50;
inline constexpr std::size_t maxStepCommands = 2'000;
inline constexpr Budget sandboxBudget{50'000, std::int64_t(64) << 20, std::chrono::hours(1)};

/// An error names its line.
Result<Lesson> parseLesson(std::string_view bytes);

/// "Position is not the commit" gives "position-is-not-the-commit".
[[nodiscard]] std::string idFromTitle(std::string_view title);

/// How the window's controls should stand when a step opens, so that its solution can be clicked as it is written.
struct StepFocus {
    std::string topic;
    std::optional<std::string> group;
    std::optional<std::int64_t> recordsPerRead;
    std::int64_t mostRecords = 0;              ///< That one command moves. The stage zooms out until they fit.
    std::optional<Experiment> experiment = {}; ///< If there is one, the lab takes the stage's place.
    bool replays = false;                      ///< If so, the Protocol panel goes below the stage.
};
[[nodiscard]] StepFocus focusOf(const LessonStep& step);

/// Fails for a command that only moves about in time or asks something, and so has no place on a timeline.
Result<void> checkOnlyActions(const Script& script);

} // namespace minikafka
