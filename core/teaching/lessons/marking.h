// Marks a student's work. A goal counts as met only if replaying the student's actions in a sandbox meets it, whatever
// the work claims. `minikafka check --answers` and the work that a class hands in are both marked here.
#pragma once

#include "core/teaching/lessons/work.h"
#include "core/teaching/sandbox/scratch_disk.h"

#include <atomic>

namespace minikafka {

struct StepMark {
    enum class Outcome { NotBegun, NotMarked, NotMet, Shown, MetAfterShown, Met };

    Outcome outcome = Outcome::NotBegun;
    std::optional<Prediction> prediction = {};
    bool isPredictionRight = false;

    [[nodiscard]] bool isMet() const { return outcome >= Outcome::MetAfterShown; }
    /// "met after shown". Empty if the step was not begun.
    [[nodiscard]] std::string_view text() const;
};

struct WorkMarks {
    bool isRead = true;
    std::int64_t met = 0;
    std::int64_t predicted = 0;
    std::string problem = {};
    std::map<LessonPtr, std::vector<StepMark>> lessons = {}; ///< Those that the student has begun.

    [[nodiscard]] const StepMark& markOf(const LessonPtr& lesson, std::size_t step) const;
};

/// Use each Examiner on one thread. It remembers its replays, because many students solve a step in the same way.
class Examiner {
public:
    /// For the replays of one student. The whole built-in course needs a few seconds.
    static constexpr std::chrono::seconds timeLimit{60};

    explicit Examiner(MakeScratchDisk makeDisk, Milliseconds limit = timeLimit)
        : m_makeDisk(std::move(makeDisk))
        , m_limit(limit)
    {
    }

    [[nodiscard]] WorkMarks mark(const std::vector<LessonPtr>& lessons, const Result<Work>& work);
    /// Any thread may call this. From then on, every replay fails at once.
    void stop() { m_isStopped = true; }

private:
    StepMark markStep(const LessonPtr& lesson, const LessonStep& step, const StepWork& work, std::string& problem);
    Result<bool> replay(const LessonPtr& lesson, const LessonStep& step, const StepWork& work);

    MakeScratchDisk m_makeDisk;
    Milliseconds m_limit;
    std::chrono::steady_clock::time_point m_deadline;
    std::atomic<bool> m_isStopped = false;
    std::map<std::tuple<LessonPtr, int, std::string>, bool>
        m_replays; ///< By the step's line and a hash of the actions.
};

/// `path` itself if it is a file. For a folder, the files in it and in its subfolders.
[[nodiscard]] std::vector<Path> workFilesAt(FileSystem& disk, const Path& path);
Result<Work> readWorkFile(FileSystem& disk, const Path& path);

} // namespace minikafka
