// Takes one learner through one lesson: predict, act, check, explain, and on to the next step.
#pragma once

#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/lessons/progress.h"

namespace minikafka {

class Tutor {
public:
    /// `report` is told how each attempt to save progress went.
    Tutor(FoundLesson found, Sandbox& sandbox, Progress& progress, FileSystem& disk,
          std::function<void(const Result<void>&)> report);

    /// The first step that is not finished; in a finished lesson, the first of all.
    [[nodiscard]] std::size_t firstOpenStep() const;
    void goToStep(std::size_t index);
    void predict(std::size_t choice);
    /// Replaces the timeline with the solution, and plays it from the start.
    void showSolution();
    /// If the lesson's file has been saved, reads it again, and repeats the learner's actions on the new version.
    /// Returns whether anything changed.
    bool noticeEdits();

    /// The sandbox's news.
    void moved();
    void branched(std::size_t point);

    [[nodiscard]] LessonState state();
    [[nodiscard]] const LessonStep& step() const { return m_lesson->steps.at(m_step); }

private:
    [[nodiscard]] bool isOffCourse();
    void record(const std::function<void(StepWork&)>& edit);

    LessonPtr m_lesson;
    std::optional<Path> m_file;
    FileState m_fileState;
    Sandbox& m_sandbox;
    Progress& m_progress;
    FileSystem& m_disk;
    std::function<void(const Result<void>&)> m_report;
    std::size_t m_step = 0;
    std::optional<std::size_t> m_choice;
    std::optional<Attempt> m_attempt;
    bool m_isShown = false;
    bool m_isLoadingSolution = false;
    std::optional<bool> m_isOffCourse; ///< None until it has been worked out for this point.
    std::string m_fileProblem;
    std::string m_stepProblem;
};

} // namespace minikafka
