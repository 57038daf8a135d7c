// A learner's work: for each step, the prediction and the actions that solved it. The file that keeps their progress
// and the file that they hand in have the same format, which docs/lessons.md describes.
#pragma once

#include "core/base/io/files.h"
#include "core/teaching/inspect/snapshot.h"
#include "core/teaching/lessons/lesson.h"

#include <map>

namespace minikafka {

struct StepWork {
    std::optional<Prediction> prediction; ///< The first that they made.
    bool sawSolution = false;
    bool isSolved = false;            ///< Solved by the learner's own actions. Marking checks this again.
    std::vector<std::string> actions; ///< The actions that solved the step, as console lines.

    bool operator==(const StepWork&) const = default;
};

struct Work {
    static constexpr int formatVersion = 1;
    static constexpr std::int64_t maxBytes = std::int64_t(16) << 20;

    std::string student;
    /// The keys are the ids of the lesson's title and of the step's title, so an author can add and move steps.
    std::map<std::string, std::map<std::string, StepWork>> lessons;
    std::optional<TimestampMs> receivedAt = {}; ///< Set in a teacher's copy.

    bool operator==(const Work&) const = default;

    /// Returns null if the learner has not worked on this step.
    [[nodiscard]] const StepWork* find(const Lesson& lesson, const LessonStep& step) const;
    [[nodiscard]] Standing standingOf(const Lesson& lesson, const LessonStep& step) const;
    [[nodiscard]] Standing standingOf(const Lesson& lesson) const;
};

/// `key` is only for handing the work in (see POST /work).
[[nodiscard]] std::string workJson(const Work& work, std::string_view key = {});
/// A file in a newer format fails with Unavailable.
Result<Work> parseWork(std::string_view bytes);

/// Loads and saves the learner's work in a file on this computer.
class Progress {
public:
    explicit Progress(FileSystem& disk) : m_disk(disk) {}

    /// Sets a damaged file aside and starts a new one. If the file is newer or unreadable, nothing will be saved.
    Result<void> open(const Path& file);
    [[nodiscard]] const Work& work() const { return m_work; }
    /// Applies `edit` and saves. If writing the file fails, the change still stays in memory.
    Result<void> change(const std::function<void(Work&)>& edit);

private:
    Result<void> load(const Path& file);

    FileSystem& m_disk;
    std::optional<Path> m_file;
    std::optional<FileState> m_seen;
    Work m_work;
};

} // namespace minikafka
