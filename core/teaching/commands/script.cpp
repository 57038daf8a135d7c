#include "core/teaching/commands/script.h"

#include "core/base/text/encoding.h"
#include "core/teaching/commands/command_text.h"

namespace minikafka {
namespace {

struct Cost {
    double records = 0;
    double bytes = 0;

    void add(const Cost& other, double times)
    {
        records += other.records * times;
        bytes += other.bytes * times;
    }
};

Cost costOf(const RecordSource& source, std::int64_t count)
{
    const auto* typed = std::get_if<Payload>(&source);
    const auto records = static_cast<double>(count);
    return {records, records
                         * static_cast<double>(
                             batchBytesAlone(typed ? *typed : sampleOf({.key = std::get<Samples>(source).key})))};
}

} // namespace

tl::unexpected<Error> failAtLine(int number, std::string_view reason)
{
    return fail(ErrorCode::InvalidArgument, "Line ", number, ": ", reason);
}

Result<Script> parseScript(std::span<const std::string> lines, int firstNumber)
{
    Script script;
    for (int number = firstNumber; const std::string& line : lines) {
        auto command = parseCommand(line);
        if (!command)
            return failAtLine(number, command.error().message);
        if (*command && script.size() == maxScriptLines)
            return failAtLine(number, concat("The limit is ", counted(maxScriptLines, "command"), " in a script."));
        if (*command)
            script.push_back({number, std::move(**command)});
        ++number;
    }
    return script;
}

Result<Script> parseScript(std::string_view bytes)
{
    if (std::ssize(bytes) > maxScriptBytes)
        return fail(ErrorCode::TooLarge, "The limit for a script is ", byteSize(maxScriptBytes), ".");
    const auto text = decodeText(bytes);
    auto script = text ? parseScript(splitLines(*text), 1) : fail(text.error());
    if (const auto allowed = script ? checkBudget(*script, workspaceBudget) : Result<void>{}; !allowed)
        return fail(allowed.error());
    return script;
}

Result<void> checkBudget(const Script& script, const Budget& budget)
{
    std::map<std::string, Cost> producers; // By topic: the cost of one second.
    Cost eachSecond;
    Cost spent;
    // Running consumers append nothing, but each may read every record, and each wakes up for as long as time passes.
    std::map<std::pair<std::string, std::string>, int> consumers; // By topic and group: the ticks in one second.
    std::int64_t ticksPerSecond = 0;
    double ticks = 0;
    Milliseconds waited{0};
    for (const auto& [number, command] : script) {
        if (const auto* produce = command.as<command::Produce>()) {
            spent.add(costOf(produce->source, produce->count), 1);
        } else if (const auto* fill = command.as<command::Fill>()) {
            const auto count = static_cast<double>(fill->count); // Only its first batch has to be made.
            spent.add({std::min<double>(count, command::Fill::recordsInBatch),
                       count * static_cast<double>(contentBytesOf(sampleReading(0)))},
                      1);
        } else if (const auto* keep = command.as<command::KeepProducing>()) {
            const Cost rate = costOf(keep->source, keep->perSecond);
            eachSecond.add(std::exchange(producers[command.topic], rate), -1);
            eachSecond.add(rate, 1);
        } else if (const auto* add = command.as<command::AddMembers>()) {
            // Each member sends one heartbeat a second. Together, the members read each record once.
            ticksPerSecond += add->count;
            consumers.try_emplace({command.topic, command.group});
        } else if (const auto* reader = command.as<command::KeepConsuming>()) {
            constexpr int mostTicksPerSecond = 20;
            const int rate = std::min(reader->perSecond, mostTicksPerSecond);
            ticksPerSecond += rate - std::exchange(consumers[{command.topic, command.group}], rate);
        } else if (const auto* wait = command.as<command::Wait>()) {
            const double seconds = std::chrono::duration<double>(wait->duration).count();
            spent.add(eachSecond, seconds);
            ticks += seconds * static_cast<double>(ticksPerSecond);
            waited += wait->duration;
        }

        if (spent.records > static_cast<double>(budget.records))
            return failAtLine(number,
                              concat("By here, ", counted(static_cast<std::int64_t>(spent.records), "record"),
                                     " would have been produced. The limit is ", withCommas(budget.records), "."));
        if (spent.bytes > static_cast<double>(budget.bytes))
            return failAtLine(number, concat("By here, more than the limit of ", byteSize(budget.bytes),
                                             " would have been produced."));
        if (const std::int64_t mostReads = 10 * budget.records;
            ticks + (spent.records * static_cast<double>(consumers.size())) > static_cast<double>(mostReads))
            return failAtLine(number, concat("By here, the running consumers could have made more than the limit of ",
                                             counted(mostReads, "read"), "."));
        if (waited > budget.time)
            return failAtLine(number, concat("By here, the waits add up to more than the limit of ",
                                             durationText(budget.time.count()), "."));
    }
    return {};
}

} // namespace minikafka
