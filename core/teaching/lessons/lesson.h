// A lesson, as read from its Markdown file. docs/lessons.md describes that file.
//
// Every step starts from a state that its author chose, never from where the learner ended. So a question's answer
// always matches the picture, a mistake does not affect later steps, and each step can be checked and marked alone.
#pragma once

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
    std::vector<Choice> choices;     ///< Empty if the step has only a task.
    std::vector<std::string> hidden; ///< Numbers on screen that would give the answer away: "lag", "position".

    std::string task;
    std::vector<HttpCall> requests; ///< For the learner to copy into a terminal.
    std::vector<Goal> goals;        ///< Empty if the step has only a question.
    std::string hint;
    Script solution;
    std::vector<Script> wrongAttempts;

    std::string explanation;
    std::vector<StepButton> buttons = {};
};

struct Lesson {
    std::string id; ///< The title in lower case, with hyphens. Progress is saved under this id.
    std::string title;
    std::vector<LessonStep> steps;
    std::optional<Path> file = {}; ///< Empty for a built-in lesson.
};
using LessonPtr = std::shared_ptr<const Lesson>;

inline constexpr std::int64_t maxLessonBytes = std::int64_t(1) << 20;
inline constexpr std::size_t maxLessonSteps = 50;
inline constexpr std::size_t maxStepCommands = 2'000;
inline constexpr Budget sandboxBudget{50'000, std::int64_t(64) << 20, std::chrono::hours(1)};

/// An error message includes the line number.
Result<Lesson> parseLesson(std::string_view bytes);

// Finding a lesson (course.cpp). The files in resources/lessons are built into the program, and teachers can add their
// own files.

/// Returns the built-in lessons, in the order of the course.
[[nodiscard]] const std::vector<LessonPtr>& builtInLessons();
/// An error in the lesson's text is reported with the file's name in front.
Result<LessonPtr> readLessonFile(FileSystem& disk, const Path& path);
/// `name` is the number, title or id of a built-in lesson.
Result<LessonPtr> findBuiltInLesson(const std::string& name);
/// `name` is the path of a file, or else as for findBuiltInLesson().
Result<LessonPtr> findLesson(FileSystem& disk, const std::string& name);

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
