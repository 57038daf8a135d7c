// Takes one learner through one lesson: predict, act, check, explain, and on to the next step.
#pragma once

#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/work.h"

namespace minikafka {

class Tutor {
public:
    /// `report` is called with the result of each attempt to save progress, or to go to the solution's start.
    Tutor(LessonPtr lesson, Sandbox& sandbox, Progress& progress, FileSystem& disk, MakeScratchDisk makeDisk,
          Reply<void> report)
        : m_lesson(std::move(lesson))
        , m_sandbox(sandbox)
        , m_progress(progress)
        , m_disk(disk)
        , m_makeDisk(std::move(makeDisk))
        , m_report(std::move(report))
    {
    }

    /// Returns the first step that is not finished, or step 0 if the whole lesson is finished.
    [[nodiscard]] std::size_t firstOpenStep() const;
    void goToStep(std::size_t index);
    /// `answer` is as for readPrediction().
    Result<void> predict(const std::vector<std::string>& answer);
    /// Replaces the timeline with the solution, and plays it from the start.
    void showSolution();
    /// If the lesson's file or a picture has changed, reads it again and repeats the learner's actions on the new
    /// version. Returns whether the file had changed.
    bool noticeEdits();

    /// Call these when the sandbox has moved along its timeline, and when the timeline has branched at `point`.
    void moved();
    void branched(std::size_t point);

    [[nodiscard]] LessonState state();
    [[nodiscard]] const LessonPtr& lesson() const { return m_lesson; }
    [[nodiscard]] const LessonStep& step() const { return m_lesson->steps.at(m_step); }

private:
    [[nodiscard]] std::vector<FileState> fileStates() const;
    [[nodiscard]] bool isOffCourse();
    [[nodiscard]] bool solutionStillWorks() const;
    void record(const std::function<void(StepWork&)>& edit);

    LessonPtr m_lesson;
    Sandbox& m_sandbox;
    Progress& m_progress;
    FileSystem& m_disk;
    std::vector<FileState> m_fileStates = fileStates();
    MakeScratchDisk m_makeDisk;
    Reply<void> m_report;
    std::size_t m_step = 0;
    std::optional<Prediction> m_prediction;
    Attempt m_attempt;
    bool m_isShown = false;
    bool m_isLoadingSolution = false;
    std::optional<bool> m_isOffCourse; ///< A cache for isOffCourse(). It is cleared when the sandbox moves.
    std::string m_fileProblem;
    std::string m_stepProblem;
};

} // namespace minikafka
