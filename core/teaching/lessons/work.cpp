#include "core/teaching/lessons/work.h"

#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka {
namespace {

using json::Type;

/// Calls `visit` with the name and value of each member of `value`. Does nothing if `value` is not of this `type`.
template <class Visit>
void forEachIn(json::Value value, Type type, Visit visit)
{
    if (value.type() != type)
        return;
    for (json::Members members(value); const auto member = members.next();)
        visit(type == Type::Object ? member->name.string() : "", member->value);
}

std::string textOf(json::Value value)
{
    return value.type() == Type::String ? value.string() : std::string(value.text());
}

StepWork readStep(json::Value object)
{
    StepWork step;
    forEachIn(object, Type::Object, [&](const std::string& name, json::Value value) {
        if (name == "prediction" && value.type() != Type::Null)
            step.prediction = textOf(value);
        else if (name == "saw_solution")
            step.sawSolution = value.text() == "true";
        else if (name == "solved")
            step.isSolved = value.text() == "true";
        else if (name == "actions")
            forEachIn(value, Type::Array,
                      [&](const std::string&, json::Value line) { step.actions.push_back(textOf(line)); });
    });
    return step;
}

std::string stepJson(const StepWork& step)
{
    std::string actions;
    for (const std::string& line : step.actions)
        append(actions, actions.empty() ? "" : ",", json::quote(line));
    return concat(R"({"prediction":)", step.prediction ? json::quote(*step.prediction) : "null", R"(,"saw_solution":)",
                  step.sawSolution ? "true" : "false", R"(,"solved":)", step.isSolved ? "true" : "false",
                  R"(,"actions":[)", actions, "]}");
}

} // namespace

const StepWork* Work::find(const Lesson& lesson, const LessonStep& step) const
{
    const auto steps = lessons.find(lesson.id);
    if (steps == lessons.end())
        return nullptr;
    const auto found = steps->second.find(idFromTitle(step.title));
    return found == steps->second.end() ? nullptr : &found->second;
}

Standing Work::standingOf(const Lesson& lesson, const LessonStep& step) const
{
    const StepWork* work = find(lesson, step);
    if (!work)
        return Standing::Untouched;
    if (step.goals.empty() ? work->prediction.has_value() : work->isSolved)
        return Standing::Solved;
    return work->sawSolution ? Standing::Shown : Standing::Begun;
}

Standing Work::standingOf(const Lesson& lesson) const
{
    if (!lessons.contains(lesson.id))
        return Standing::Untouched;
    Standing least = Standing::Solved;
    for (const LessonStep& step : lesson.steps)
        least = std::min(least, standingOf(lesson, step));
    return std::max(least, Standing::Begun);
}

std::string workJson(const Work& work)
{
    std::string lessons;
    for (const auto& [id, steps] : work.lessons) {
        std::string members;
        for (const auto& [title, step] : steps)
            append(members, members.empty() ? "" : ",", json::quote(title), ":", stepJson(step));
        append(lessons, lessons.empty() ? "" : ",", json::quote(id), ":{", members, "}");
    }
    return json::pretty(concat(R"({"minikafka_work":)", Work::formatVersion, R"(,"student":)",
                               json::quote(asUtf8(work.student)), R"(,"lessons":{)", lessons, "}}"))
           + "\n";
}

Result<Work> parseWork(std::string_view bytes)
{
    const std::string text = decodeSavedText(bytes);
    if (trimmed(text).empty())
        return fail(ErrorCode::InvalidArgument, "The file is empty.");
    if (!isUtf8(text))
        return fail(ErrorCode::InvalidArgument, "It is not UTF-8 text, so it is not work that Mini Kafka exported.");
    if (const auto error = json::findError(text))
        return fail(ErrorCode::InvalidArgument, concat("It is not JSON: ", json::describe(*error, text), "."));

    Work work;
    std::optional<std::int64_t> version;
    bool hasLessons = false;
    forEachIn(json::Value(text), Type::Object, [&](const std::string& name, json::Value value) {
        if (name == "minikafka_work") {
            version = json::wholeNumber(value);
        } else if (name == "student" && value.type() != Type::Null) {
            work.student = textOf(value);
        } else if (name == "lessons") {
            hasLessons = value.type() == Type::Object;
            forEachIn(value, Type::Object, [&](const std::string& id, json::Value steps) {
                forEachIn(steps, Type::Object, [&](const std::string& title, json::Value step) {
                    work.lessons[id][title] = readStep(step);
                });
            });
        }
    });
    if (version > Work::formatVersion)
        return fail(ErrorCode::Unavailable, concat("It was written by a newer Mini Kafka (format ", *version,
                                                   "; this one reads format ", Work::formatVersion, ")."));
    if (!version || !hasLessons)
        return fail(ErrorCode::InvalidArgument, "It is JSON, but not work that Mini Kafka exported.");
    return work;
}

} // namespace minikafka
