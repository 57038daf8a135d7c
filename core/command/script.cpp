#include "core/command/script.h"

#include "core/command/command_text.h"
#include "core/command/syntax.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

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
    return {records, records * static_cast<double>(batchBytesAlone(typed ? *typed : sampleOrder(0)))};
}

} // namespace

std::vector<std::string> savedLines(std::string_view bytes)
{
    return splitAt(replaced(replaced(decodeSavedText(bytes), "\r\n", "\n"), "\r", "\n"), '\n');
}

tl::unexpected<Error> failAtLine(int number, std::string_view reason)
{
    return fail(ErrorCode::InvalidArgument, concat("Line ", number, ": ", reason));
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
        return fail(ErrorCode::TooLarge, concat("The limit for a script is ", byteSize(maxScriptBytes), "."));
    auto script = parseScript(savedLines(bytes), 1);
    if (const auto allowed = script ? checkBudget(*script, workspaceBudget) : Result<void>{}; !allowed)
        return fail(allowed.error());
    return script;
}

Result<void> checkBudget(const Script& script, const Budget& budget)
{
    std::map<std::string, Cost> producers; // Each one's cost for a second.
    Cost eachSecond;
    Cost spent;
    Milliseconds waited{0};
    for (const auto& [number, command] : script) {
        if (const auto* produce = command.as<command::Produce>()) {
            spent.add(costOf(produce->source, produce->count), 1);
        } else if (const auto* keep = command.as<command::KeepProducing>()) {
            const Cost rate = costOf(keep->source, keep->perSecond);
            eachSecond.add(std::exchange(producers[command.topic], rate), -1);
            eachSecond.add(rate, 1);
        } else if (const auto* wait = command.as<command::Wait>()) {
            spent.add(eachSecond, std::chrono::duration<double>(wait->duration).count());
            waited += wait->duration;
        }

        if (spent.records > static_cast<double>(budget.records))
            return failAtLine(number,
                              concat("By here, ", counted(static_cast<std::int64_t>(spent.records), "record"),
                                     " would have been produced. The limit is ", withCommas(budget.records), "."));
        if (spent.bytes > static_cast<double>(budget.bytes))
            return failAtLine(number, concat("By here, more than the limit of ", byteSize(budget.bytes),
                                             " would have been produced."));
        if (waited > budget.time)
            return failAtLine(number, concat("By here, the waits add up to more than the limit of ",
                                             durationText(budget.time.count()), "."));
    }
    return {};
}

void appendJoiningWaits(std::vector<Command>& commands, const Command& command)
{
    const auto* wait = command.as<command::Wait>();
    auto* last = commands.empty() ? nullptr : std::get_if<command::Wait>(&commands.back().action);
    if (wait && last && last->duration + wait->duration <= longestWait)
        last->duration += wait->duration;
    else
        commands.push_back(command);
}

} // namespace minikafka
