#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/read_lab.h"
#include "core/teaching/commands/syntax.h"

namespace minikafka {

Result<std::optional<Command>> parseCommand(std::string_view line)
{
    auto split = splitWords(line);
    if (!split)
        return fail(split.error());
    auto& words = split->words;
    if (!words.empty() && words.front().typed == ">") // A prompt that was copied along with the line.
        words.erase(words.begin());
    if (words.empty())
        return std::nullopt;

    const Word name = words.front();
    const Syntax* syntax = name.option.empty() ? findSyntax(name.text) : nullptr;
    if (!syntax)
        return fail(unknownCommand(name.option.empty() ? name.text : name.option + "="));
    words.erase(words.begin());
    Arguments in(std::move(*split));

    const auto takes = [&](std::string_view part) { return syntax->arguments.find(part) != std::string_view::npos; };
    const auto named = [&](std::string_view option, std::string_view what) {
        const auto given = in.option(option);
        const Word word = given ? *given : in.next(what);
        if (option == "group" && !given && word.kind == Word::Kind::Bare && toInteger(word.text))
            in.refuse(
                concat("This needs a group before the ", word.text, ". If that is a group's name, put it in quotes."));
        return word.text;
    };
    Command command;
    if (takes("[TOPIC]") ? in.countLeft() > (takes("GROUP") ? 1U : 0U) : takes("TOPIC"))
        command.topic = named("topic", "a topic");
    if (takes("GROUP"))
        command.group = named("group", "a group");
    if (const auto partition = syntax->takesPartition() ? in.option("partition") : std::nullopt)
        command.partition
            = static_cast<int>(in.number(*partition, "The partition", {0, limits::maxPartitionsInTopic - 1}));
    if (syntax->read)
        command.action = syntax->read(in);
    else
        command.action
            = command::Ask{std::string(syntax->name), takes("OFFSETS") ? in.offsets(in.next("offsets")) : OffsetRange{},
                           syntax->name == "measured" ? readExperiment(in) : std::nullopt};

    if (const auto whole = in.finish(); !whole) {
        constexpr std::size_t readableUsage = 60;
        const std::string usage = syntax->usage();
        return fail(ErrorCode::InvalidArgument,
                    concat(whole.error().message,
                           usage.size() > readableUsage ? concat(" See: help ", syntax->name) : " Usage: " + usage));
    }
    return command;
}

} // namespace minikafka
