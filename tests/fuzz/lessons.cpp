// The input is a teacher's lesson, or the work that a student hands in.
#include "core/teaching/lessons/work.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/scratch.h"

namespace minikafka::fuzz {
namespace {

bool readLesson(std::string_view input)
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
        require(!step.choices.empty() || !step.goals.empty(), "a step has a question or a task");
        require(focusOf(step).mostRecords >= 0, "a step can be shown");
    }
    return true;
}

Inputs lessonSeeds()
{
    Inputs seeds{testing::readFile(testing::fixture("catching-up.md")),
                 testing::readFile(testing::fixture("work-format-1.json"))};
    for (const auto& file : std::filesystem::directory_iterator(testing::fixture("../../resources/lessons")))
        seeds.push_back(testing::readFile(file.path()));
    return seeds;
}

} // namespace

const Target lessons{"lessons", readLesson, lessonSeeds};

} // namespace minikafka::fuzz
