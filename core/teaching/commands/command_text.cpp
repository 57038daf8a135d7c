#include "core/teaching/commands/command_text.h"

#include "core/teaching/commands/spec.h"

namespace minikafka {
namespace {

/// A topic or a group: the next word, or an option such as `topic=orders`.
std::string readName(Arguments& in, std::string_view option)
{
    if (const auto given = in.option(option))
        return given->text;
    const Word word = in.next(concat("a ", option));
    if (option == "group" && word.kind == Word::Kind::Bare && toInteger(word.text))
        in.refuse(
            concat("This needs a group before the ", word.text, ". If that is a group's name, put it in quotes."));
    return word.text;
}

Result<Command> readCommand(const CommandSpec& spec, Arguments in)
{
    Command read{spec.behaviour.defaults, {}};
    command::Form form(&in);
    if (spec.takes("[TOPIC]") ? in.countLeft() > (spec.takes("GROUP") ? 1U : 0U) : spec.arguments.starts_with("TOPIC"))
        read.topic = readName(in, "topic");
    if (spec.takes("GROUP"))
        read.group = readName(in, "group");
    if (spec.takesPartition())
        form.option("partition", read.partition, command::partitionNumber);
    spec.behaviour.describe(form, read.action);

    const auto whole = in.finish();
    if (whole)
        return read;
    constexpr std::size_t longestUsage = 60;
    const std::string usage = spec.usage();
    return fail(ErrorCode::InvalidArgument,
                whole.error().message
                    + (usage.size() > longestUsage ? concat(" See: help ", spec.name) : " Usage: " + usage));
}

} // namespace

std::string toText(const Command& command)
{
    Command printed = command; // A description takes fields that it could change, since it also serves for reading.
    const CommandSpec& spec = specOf(printed);
    command::Form form(nullptr);
    form.print(spec.name);
    if (spec.takes("[TOPIC]") ? !printed.topic.empty() : spec.arguments.starts_with("TOPIC"))
        form.print(asWord(printed.topic));
    if (spec.takes("GROUP"))
        form.print(asWord(printed.group));
    spec.behaviour.describe(form, printed.action);
    form.option("partition", printed.partition, command::partitionNumber, anyPartition);
    return form.printed();
}

Result<std::optional<Command>> parseCommand(std::string_view line)
{
    auto split = splitWords(line, expectsFile);
    if (!split)
        return fail(split.error());
    auto& words = split->words;
    if (!words.empty() && words.front().typed == ">") // A prompt that was copied along with the line.
        words.erase(words.begin());
    if (words.empty())
        return std::nullopt;

    const auto spec = findSpec(words.front().option.empty() ? words.front().text : words.front().option + "=");
    if (!spec)
        return fail(spec.error());
    words.erase(words.begin());
    return readCommand(**spec, Arguments(std::move(*split)));
}

} // namespace minikafka
