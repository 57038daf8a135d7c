// The work that a class has handed in. Each student is one file in @cluster/work, in the format of exported work.
//
// A file is named after a hash of the student's name and secret key. So only who has that key can add to it, also after
// a restart, when the guests have been forgotten. Handing in again never takes anything away, and never changes a first
// answer. Marks are not stored: they come from replaying the files, on an executor of its own, when they are first
// wanted.
#pragma once

#include "core/adapters/http/inbox.h"
#include "core/base/io/mailbox.h"
#include "core/runtime/platform.h"
#include "core/teaching/lessons/gradebook.h"

namespace minikafka {

class ClassWork final : public http::Inbox {
public:
    static constexpr std::size_t maxStudents = 1'000;
    static constexpr std::size_t maxNameLength = 200;
    static constexpr std::int64_t maxBytes = std::int64_t(1) << 20; ///< For one student.

    ClassWork(const Platform& platform, Clock& clock, std::function<void()> changed);
    ~ClassWork() override;

    /// Null if the workspace has no data folder.
    void useFolder(const DataFolder* folder);
    /// The teacher's own lessons, beside the built-in ones. A later one replaces an earlier one with the same title.
    void addLessons(const std::vector<LessonPtr>& lessons);

    Result<Receipt> take(std::string_view bytes, const Sender& sender) override;
    void report(Report kind, Reply<std::string> reply) override;
    /// Takes the exported files at `path`. Returns a sentence that says how many, and why any was left out.
    Result<std::string> takeFiles(const Path& path);
    Result<std::string> remove(std::string_view receipt);

    /// Reads the folder and starts marking, unless that has been done. Until then, the gradebook is null.
    void wake();
    void whenMarked(std::function<void(const Gradebook&)> next);
    /// Its rows are in the order of the names, and its lessons are those that a student has begun. It is the same
    /// object until it changes.
    [[nodiscard]] std::shared_ptr<const Gradebook> gradebook();

private:
    struct Student {
        GradebookRow row;
        std::int64_t order = 0; ///< In which the students are marked.
        bool needsMarking = true;
    };

    Result<Receipt> store(Work work, const Sender& sender);
    void recallLessons();
    void rememberLessons(const WorkMarks& marks);
    void noteFile(const std::string& name, const Result<Work>& work);
    void markNext();
    void noteChange();

    const Platform& m_platform;
    Clock& m_clock;
    std::function<void()> m_changed;
    Result<Path> m_folder = refuse("No data folder is open.");
    Result<void> m_writable;
    bool m_isAwake = false;
    std::vector<LessonPtr> m_ownLessons;
    std::set<std::string> m_lessonFiles;       ///< Of those that the work in this folder has needed.
    std::map<std::string, Student> m_students; ///< By the name of the file.
    std::int64_t m_arrivals = 0;
    std::shared_ptr<const Gradebook> m_gradebook; ///< Null if it is out of date.
    std::vector<std::function<void(const Gradebook&)>> m_waiting;
    bool m_isMarking = false;
    Mailbox m_marks; ///< Brings marks back from the executor.
    Examiner m_examiner{memoryPlatform().makeScratchDisk};
    std::unique_ptr<Executor> m_executor; ///< Last, because its jobs use the two before it.
};

} // namespace minikafka
