// Works out, from a step's commands, how the window should be set when the step opens.
#include "core/teaching/lessons/lesson.h"

namespace minikafka {

StepFocus focusOf(const LessonStep& step)
{
    StepFocus focus;
    const auto follow = [&](const Command& command) {
        const auto* show = command.as<command::Show>();
        const auto* added = command.as<command::AddService>();
        const std::string& topic = show ? show->topic : added ? added->settings.from : command.topic;
        focus.topic = topic.empty() ? focus.topic : topic;
        focus.group = command.group.empty() ? focus.group : command.group;
    };
    for (const ScriptLine& line : step.start)
        follow(line.command);
    const auto existsAtStart = [&](const ScriptLine& line) {
        return !line.command.topic.empty() && std::ranges::any_of(step.start, [&](const ScriptLine& it) {
            return it.command.topic == line.command.topic && it.command.group == line.command.group;
        });
    };
    const auto& solution = step.solution;
    if (const auto first = std::ranges::find_if(solution, existsAtStart); first != solution.end())
        follow(first->command);
    for (const ScriptLine& line : solution) {
        const auto* produce = line.command.as<command::Produce>();
        const auto* consume = line.command.as<command::Consume>();
        if (consume && !focus.recordsPerRead)
            focus.recordsPerRead = consume->maxRecords;
        focus.mostRecords
            = std::max({focus.mostRecords, produce ? produce->count : 0, consume ? consume->maxRecords : 0});
        focus.replays = focus.replays || line.command.as<command::Replay>();
        if (const auto* measure = line.command.as<command::Measure>(); measure && !focus.experiment)
            focus.experiment = measure->experiment.value_or(allExperiments[0]);
    }
    // Also fit the records that the setup read last, because a commit moves its flag across them.
    const auto* read = step.start.empty() ? nullptr : step.start.back().command.as<command::Consume>();
    focus.mostRecords = std::max(focus.mostRecords, read ? read->maxRecords : 0);
    return focus;
}

bool needsLab(const Lesson& lesson)
{
    return std::ranges::any_of(lesson.steps,
                               [](const LessonStep& step) { return focusOf(step).experiment.has_value(); });
}

} // namespace minikafka
