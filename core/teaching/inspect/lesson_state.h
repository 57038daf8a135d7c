// What a snapshot says about the course and the open lesson.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace minikafka {

struct Lesson;

/// Of a step, or of a whole lesson.
enum class Standing {
    Untouched,
    Begun,
    Shown, ///< Finished, but only by watching a solution.
    Solved,
};

struct CourseEntry {
    std::string id;
    std::string title;
    Standing standing = Standing::Untouched;

    bool operator==(const CourseEntry&) const = default;
};

struct LessonState {
    enum class Phase { Predict, Act, Explain };

    std::shared_ptr<const Lesson> lesson;
    std::size_t step = 0;
    Phase phase = Phase::Predict;
    std::optional<std::size_t> choice;
    std::vector<bool> ticks;  ///< One for each goal.
    bool isShown = false;     ///< The timeline holds the solution, not the learner's own work.
    bool isOffCourse = false; ///< No part of the solution leads from here to the goal.
    std::vector<Standing> standings;
    std::string problem; ///< What is wrong with the file as it was last saved, or with this step's commands.

    bool operator==(const LessonState&) const = default;
};

} // namespace minikafka
