#include "core/teaching/lessons/gradebook.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/teaching/lessons/question.h"

namespace minikafka {
namespace {

void forEachMarkedStep(const Gradebook& book, const std::function<void(const LessonPtr&, std::size_t)>& visit)
{
    for (const LessonPtr& lesson : book.lessons) {
        for (std::size_t step = 0; step < lesson->steps.size(); ++step) {
            if (!lesson->steps[step].isReading())
                visit(lesson, step);
        }
    }
}

const WorkMarks& marksOf(const GradebookRow& row)
{
    static const WorkMarks none{.isRead = false};
    return row.marks ? *row.marks : none;
}

} // namespace

std::vector<FirstAnswer> firstAnswersTo(const Gradebook& book, const LessonPtr& lesson, std::size_t step)
{

    std::map<Prediction, std::int64_t> mistakes;
    std::int64_t right = 0;
    for (const GradebookRow& row : book.rows) {
        if (const StepMark& mark = marksOf(row).markOf(lesson, step); mark.prediction)
            ++(mark.isPredictionRight ? right : mistakes[*mark.prediction]);
    }
    std::vector<FirstAnswer> answers;
    const LessonStep& asked = lesson->steps.at(step);
    answers.reserve(mistakes.size() + 1);
    for (const auto& [prediction, count] : mistakes)
        answers.push_back(
            {withoutMarkup(predictionText(prediction)), count, false, withoutMarkup(reasonFor(asked, prediction))});
    std::ranges::stable_sort(answers, std::greater(), &FirstAnswer::students);
    if (right > 0 || !answers.empty())
        answers.push_back({withoutMarkup(rightAnswerOf(asked).text()), right, true});
    return answers;
}

std::string marksCsv(const Gradebook& book, std::string_view sourceHeading)
{
    constexpr std::size_t longestName = 2'000;
    std::string csv = concat("student,", sourceHeading, ",goals met,predictions right,problem");
    forEachMarkedStep(book, [&](const LessonPtr& lesson, std::size_t step) {
        append(csv, ",", csvCell(concat(lesson->title, " / ", lesson->steps[step].title)));
    });
    for (const GradebookRow& row : book.rows) {
        const WorkMarks& marks = marksOf(row);
        append(csv, "\r\n", csvCell(shortened(row.student, longestName)), ",", csvCell(row.source), ",",
               marks.isRead ? concat(marks.met, ",", marks.predicted) : ",", ",", csvCell(marks.problem));
        forEachMarkedStep(book, [&](const LessonPtr& lesson, std::size_t step) {
            append(csv, ",", marks.markOf(lesson, step).text());
        });
    }
    return markedForSpreadsheets(csv + "\r\n");
}

std::string answersCsv(const Gradebook& book)
{
    std::string csv = "lesson,step,first answer,students,right,reason\r\n";
    forEachMarkedStep(book, [&](const LessonPtr& lesson, std::size_t step) {
        for (const FirstAnswer& it : firstAnswersTo(book, lesson, step))
            append(csv, csvCell(lesson->title), ",", csvCell(lesson->steps[step].title), ",", csvCell(it.text), ",",
                   it.students, it.isRight ? ",yes," : ",no,", csvCell(it.reason), "\r\n");
    });
    return markedForSpreadsheets(std::move(csv));
}

std::string studentsJson(const Gradebook& book)
{
    const auto print = [](const GradebookRow& row) {
        const WorkMarks& marks = marksOf(row);
        return concat(R"({"student":)", json::quote(asUtf8(row.student)), R"(,"receipt":)", json::quote(row.source),
                      R"(,"received_ms":)", row.receivedAt, R"(,"goals_met":)", marks.met, R"(,"predictions_right":)",
                      marks.predicted, R"(,"problem":)",
                      marks.problem.empty() ? "null" : json::quote(asUtf8(marks.problem)), "}");
    };
    return concat(R"({"students":[)", joined(book.rows, ",", print), "]}");
}

std::string studentsText(const Gradebook& book)
{
    std::string text = counted(std::ssize(book.rows), "student");
    for (const GradebookRow& row : book.rows) {
        const WorkMarks& marks = marksOf(row);
        append(text, "\n  ", row.source, "  ", row.student, ": ", counted(marks.met, "goal"), " met, ",
               counted(marks.predicted, "prediction"), " right", marks.problem.empty() ? "" : ". ", marks.problem);
    }
    return text;
}

Gradebook markFiles(const std::vector<LessonPtr>& lessons, const std::vector<Path>& paths, FileSystem& disk,
                    const MakeScratchDisk& makeDisk)
{
    Gradebook book{lessons, {}};
    Examiner examiner(makeDisk);
    for (const Path& path : paths) {
        for (const Path& file : workFilesAt(disk, path)) {
            const auto work = readWorkFile(disk, file);
            book.rows.push_back({work ? work->student : "", file.string(), 0,
                                 std::make_shared<const WorkMarks>(examiner.mark(lessons, work))});
        }
    }
    return book;
}

} // namespace minikafka
