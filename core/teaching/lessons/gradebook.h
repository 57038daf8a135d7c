// The marks of a whole class, and what a teacher wants to know from them.
#pragma once

#include "core/teaching/lessons/marking.h"

namespace minikafka {

struct GradebookRow {
    std::string student;
    std::string source; ///< The receipt, or the path of the file.
    TimestampMs receivedAt = 0;
    std::shared_ptr<const WorkMarks> marks = {}; ///< Null until it has been marked for the first time.
    bool isBeingMarked = false;

    bool operator==(const GradebookRow&) const = default;
};

struct Gradebook {
    std::vector<LessonPtr> lessons;
    std::vector<GradebookRow> rows;
};

/// One answer to a question, and how many students gave it as their first.
struct FirstAnswer {
    std::string text;
    std::int64_t students = 0;
    bool isRight = false;
    std::string reason = {}; ///< What the lesson says about that answer.
};

/// The commonest mistake comes first, and the right answer last. Texts are plain. Empty if nobody has answered.
[[nodiscard]] std::vector<FirstAnswer> firstAnswersTo(const Gradebook& book, const LessonPtr& lesson, std::size_t step);

/// A row for each student, and a column for each step that has a question or a task.
[[nodiscard]] std::string marksCsv(const Gradebook& book, std::string_view sourceHeading);
/// A row for each answer to each question.
[[nodiscard]] std::string answersCsv(const Gradebook& book);
[[nodiscard]] std::string studentsJson(const Gradebook& book);
/// The same as lines for a console.
[[nodiscard]] std::string studentsText(const Gradebook& book);

/// Marks files. A folder among `paths` stands for the files in it and in its subfolders.
[[nodiscard]] Gradebook markFiles(const std::vector<LessonPtr>& lessons, const std::vector<Path>& paths,
                                  FileSystem& disk, const MakeScratchDisk& makeDisk);

} // namespace minikafka
