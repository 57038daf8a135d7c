#include "core/teaching/lessons/work.h"

#include "core/base/json/tree.h"
#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

StepWork readStep(const json::Tree& object)
{
    StepWork step;
    if (const json::Tree& prediction = json::memberOf(object, "prediction"); prediction.is_array())
        std::ranges::transform(prediction.get_array(), std::back_inserter(step.prediction.emplace()), json::textOf);
    else if (!prediction.is_null())
        step.prediction = Prediction{json::textOf(prediction)};
    step.sawSolution = json::memberOf(object, "saw_solution") == true;
    step.isSolved = json::memberOf(object, "solved") == true;
    for (const json::Tree& line : json::elementsOf(json::memberOf(object, "actions")))
        step.actions.push_back(json::textOf(line));
    return step;
}

json::TreeObject stepJson(const StepWork& step)
{
    json::Tree prediction;
    if (step.prediction && step.prediction->size() == 1)
        prediction = step.prediction->front();
    else if (step.prediction)
        prediction = json::TreeArray(step.prediction->begin(), step.prediction->end());
    return {{"prediction", prediction},
            {"saw_solution", step.sawSolution},
            {"solved", step.isSolved},
            {"actions", json::TreeArray(step.actions.begin(), step.actions.end())}};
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
    if (step.isReading() || (step.goals.empty() ? work->prediction.has_value() : work->isSolved))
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

std::string workJson(const Work& work, std::string_view key)
{
    json::TreeObject lessons;
    for (const auto& [id, steps] : work.lessons) {
        json::TreeObject& lesson = lessons[id].emplace_object();
        for (const auto& [title, step] : steps)
            lesson[title] = stepJson(step);
    }
    json::TreeObject file{{"minikafka_work", Work::formatVersion}, {"student", asUtf8(work.student)}};
    if (work.receivedAt)
        file["received_ms"] = *work.receivedAt;
    if (!key.empty())
        file["key"] = std::string(key);
    file["lessons"] = lessons;
    return key.empty() ? json::fileText(file) : json::serialized(file);
}

Result<Work> parseWork(std::string_view bytes)
{
    const auto text = decodeText(bytes);
    if (!text)
        return refuse("It is not UTF-8 text, so it is not work that Mini Kafka exported. If "
                      "you have edited it, save it as UTF-8.");
    if (trimmed(*text).empty())
        return refuse("The file is empty.");
    const auto file = json::parseTree(*text);
    if (!file)
        return refuse("It is not JSON: ", file.error().message, ".");

    const auto version = json::integerOf(json::memberOf(*file, "minikafka_work"));
    const json::Tree& lessons = json::memberOf(*file, "lessons");
    if (version > Work::formatVersion)
        return fail(ErrorCode::Unavailable, "It was written by a newer Mini Kafka (format ", *version,
                    "; this one reads format ", Work::formatVersion, ").");
    if (!version || !lessons.is_object())
        return refuse("It is JSON, but not work that Mini Kafka exported.");

    Work work;
    if (const json::Tree& student = json::memberOf(*file, "student"); !student.is_null())
        work.student = json::textOf(student);
    work.receivedAt = json::integerOf(json::memberOf(*file, "received_ms"));
    for (const auto& lesson : lessons.get_object()) {
        for (const auto& step : json::membersOf(lesson.value()))
            work.lessons[lesson.key()][step.key()] = readStep(step.value());
    }
    return work;
}

Result<void> Progress::open(const Path& file)
{
    const auto loaded = load(file);
    if (loaded || loaded.error().code == ErrorCode::NotFound) {
        m_file = file;
        return {};
    }
    const std::string cause = concat("Your progress in ", file.string(), " cannot be read. ", loaded.error().message);
    const auto copy = loaded.error().code == ErrorCode::InvalidArgument ? setAside(m_disk, file, {}, "damaged")
                                                                        : fail(loaded.error());
    if (!copy)
        return fail(loaded.error().code, cause + " It is left as it is, and new progress will not be kept.");
    m_file = file;
    std::ignore = m_disk.remove(file);
    return fail(loaded.error().code, cause, " It is kept as ", *copy, ".");
}

Result<void> Progress::load(const Path& file)
{
    const auto state = m_disk.state(file);
    const auto bytes = state ? readWhole(m_disk, file, Work::maxBytes) : fail(state.error());
    if (auto parsed = assignOrFail(m_work, bytes.then([&] { return parseWork(*bytes); })); !parsed)
        return parsed;
    m_seen = *state;
    return {};
}

Result<void> Progress::change(const std::function<void(Work&)>& edit)
{
    if (m_file) {
        if (const auto state = m_disk.state(*m_file); state && *state != m_seen)
            std::ignore = open(*std::exchange(m_file, {})); // Another window has saved since we read the file.
    }
    const Work before = m_work;
    edit(m_work);
    if (!m_file || m_work == before)
        return {};

    const std::string text = workJson(m_work);
    if (std::ssize(text) > Work::maxBytes) {
        m_work = before;
        return fail(ErrorCode::TooLarge, "That solution is too long to keep: the limit for all your work is ",
                    byteSize(Work::maxBytes), ".");
    }
    const auto made = m_disk.makeFolder(m_file->parent_path());
    if (const auto saved = made ? replaceFile(m_disk, *m_file, text, Durability::Synced) : made; !saved)
        return fail(saved.error().code, "Your progress could not be saved. " + saved.error().message);
    m_seen = m_disk.state(*m_file).value_or(FileState{});
    return {};
}

} // namespace minikafka
