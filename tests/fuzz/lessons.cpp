// The input is a teacher's lesson, or the work that a student hands in.
#include "core/teaching/lessons/question.h"
#include "core/teaching/lessons/work.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/scratch.h"

namespace minikafka::fuzz {
namespace {

bool readLessonOrWork(std::string_view input)
{
    if (const auto work = parseWork(input)) {
        require(parseWork(workJson(*work)) == *work, "work is saved as it was read");
        return true;
    }
    const auto lesson = parseLesson(input);
    require(lesson || !lesson.error().message.empty(), "a refusal says why");
    if (!lesson)
        return false;
    require(!lesson->id.empty() && !lesson->steps.empty(), "a lesson has an id and a step");
    for (const LessonStep& step : lesson->steps) {
        require(!step.isReading() || !step.explanation.empty(), "a step has a question, a task or a text");
        const RightAnswer right = rightAnswerOf(step);
        require(step.choices.empty() || right.accepts(right.prediction), "the right answer is right");
        require(focusOf(step).mostRecords >= 0, "a step can be shown");
    }
    return true;
}

Inputs lessonSeeds()
{
    Inputs seeds{testing::readFile(testing::fixture("catching-up.md")),
                 testing::readFile(testing::fixture("two-readers.md")),
                 testing::readFile(testing::fixture("work-format-1.json"))};
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(testing::fixture("../../resources/lessons"))) {
        if (file.is_regular_file())
            seeds.push_back(testing::readFile(file.path()));
    }
    return seeds;
}

} // namespace

const Target lessons{"lessons", readLessonOrWork, lessonSeeds};

} // namespace minikafka::fuzz
