// A lesson, as read from its Markdown file. docs/lessons.md describes that file.
//
// Every step starts from a state that its author chose, never from where the learner ended. So a question's answer
// always matches the picture, a mistake does not affect later steps, and each step can be checked and marked alone.
#pragma once

#include "core/adapters/votes/prompt.h"
#include "core/base/io/file_system.h"
#include "core/teaching/commands/script.h"
#include "core/teaching/lessons/goal.h"

namespace minikafka {

/// A button that a step adds, to run commands for which the window has no control.
struct StepButton {
    std::string label;
    Script commands;
};

struct Choice {
    std::string text;
    std::string reason; ///< For a wrong choice: why a learner might pick it.
    bool isRight = false;
};

/// One step of a lesson. Its texts are Markdown.
struct LessonStep {
    std::string title;
    int line = 0;
    Script start; ///< All the commands that lead from an empty sandbox to the start of this step.

    std::string question;
    /// Empty if the step has no question. If it asks for a number, these are the right one and the typical mistakes.
    std::vector<Choice> choices;
    std::optional<double> tolerance; ///< Set if it asks for a number: how far from the right one an answer may be.
    std::vector<std::string> hidden; ///< What on screen would give the answer away, such as "lag".

    std::string task;
    std::vector<HttpCall> requests; ///< For the learner to copy into a terminal.
    std::vector<Goal> goals;        ///< Empty if the step has no task.
    std::string hint;
    Script solution;
    std::vector<Script> wrongAttempts;

    std::string explanation;
    std::vector<StepButton> buttons = {};

    /// Whether the step only explains. Its text is then in `explanation`.
    [[nodiscard]] bool isReading() const { return choices.empty() && goals.empty(); }
};

/// A picture in a lesson's texts. They refer to it as `picture:N`, where N is its index.
struct LessonPicture {
    int line = 0;
    std::string source; ///< As the author wrote it.
    std::optional<Path> file = {};
    Result<std::string> png = std::string();
};

struct Lesson {
    std::string id; ///< The title in lower case, with hyphens. Progress is saved under this id.
    std::string title;
    std::vector<LessonStep> steps;
    std::optional<Path> file = {}; ///< Empty for a built-in lesson.
    std::vector<LessonPicture> pictures = {};
};
using LessonPtr = std::shared_ptr<const Lesson>;

inline constexpr std::int64_t maxLessonBytes = std::int64_t(1) << 20;
inline constexpr std::size_t maxLessonSteps = 50;
inline constexpr std::size_t maxStepCommands = 2'000;
inline constexpr Budget sandboxBudget{50'000, std::int64_t(64) << 20, std::chrono::hours(1)};

struct ReadLesson {
    Lesson lesson;                     ///< Without the steps that have a mistake, or that start from one.
    std::vector<std::string> mistakes; ///< Each starts with its line number.

    /// The lesson, or else an error with one line for each mistake.
    [[nodiscard]] Result<Lesson> whole() &&;
};

/// Reads as much as it can, so that an author learns of all mistakes at once.
[[nodiscard]] ReadLesson readLesson(std::string_view bytes);
/// Pictures that are files are not loaded. For those, see course.h.
Result<Lesson> parseLesson(std::string_view bytes);

/// "Position is not the commit" gives "position-is-not-the-commit".
[[nodiscard]] std::string idFromTitle(std::string_view title);

/// The settings of the window's controls when a step opens, chosen so that the learner can click through the solution.
struct StepFocus {
    std::string topic;
    std::optional<std::string> group;
    std::optional<std::int64_t> recordsPerRead;
    std::int64_t mostRecords = 0;              ///< The most that one command moves. The stage zooms to fit them.
    std::optional<Experiment> experiment = {}; ///< If set, the lab is shown instead of the stage.
    bool replays = false;                      ///< Whether the Protocol panel is shown below the stage.
};
[[nodiscard]] StepFocus focusOf(const LessonStep& step);
/// Whether one of its steps runs an experiment of the speed lab.
[[nodiscard]] bool needsLab(const Lesson& lesson);

/// Like parseScript(), but every command must be an action: not a question, for example, or a move along the timeline.
Result<Script> parseActions(std::span<const std::string> lines, int firstNumber);

} // namespace minikafka
