#include "core/teaching/commands/help.h"

#include "core/teaching/commands/spec.h"

namespace minikafka {
namespace {

std::string guideTo(const CommandSpec& spec)
{
    return concat(spec.usage(), spec.takesPartition() ? " [partition=N]" : "", "\n", spec.summary);
}

/// The words that may come next: those that the usage allows as plain word number `place`, and then the options.
std::vector<std::string> wordsFor(const CommandSpec& spec, std::size_t place, const KnownNames& known, bool wantsValue)
{
    std::vector<std::string> words;
    const auto parts = splitAt(replaced(replaced(spec.arguments, "[", ""), "]", ""), ' ');
    const std::string expected = place < parts.size() ? parts[place] : "";
    if (expected == "GROUP" || (expected == "TOPIC" && spec.arguments.starts_with('[')))
        std::ranges::transform(known.groups, std::back_inserter(words), asWord);
    if (expected.ends_with("TOPIC") || expected == "FROM")
        std::ranges::transform(known.topics, std::back_inserter(words), asWord);
    if (expected == "COMMAND")
        return commandNames();
    if (expected == "TOPIC" || expected == "GROUP")
        return words;

    for (const SettingRule& rule : spec.takes("SETTING=") ? settingRules() : std::span<const SettingRule>()) {
        for (const std::string& choice : splitAt(wantsValue ? rule.choices : "", '|')) {
            if (wantsValue != choice.empty())
                words.push_back(concat(rule.name, "=", choice));
        }
    }
    const auto isLiteral = [](const std::string& word) {
        return word == lowerCased(word) || word == "GET" || word == "POST" || word == "PATCH" || word == "DELETE";
    };
    for (const std::string& part : parts) {
        if (part.starts_with("SETTING="))
            continue;
        std::string option;
        for (std::string choice : splitAt(part, '|')) {
            if (const auto equals = choice.find('='); equals != std::string::npos) {
                option = choice.substr(0, equals + 1);
                choice.erase(0, equals + 1);
                if (!wantsValue)
                    words.push_back(option);
            }
            if (!choice.empty() && isLiteral(choice) && (option.empty() ? part == expected : wantsValue))
                words.push_back(option + choice);
        }
    }
    return words;
}

} // namespace

Result<std::string> helpOn(std::string_view subject)
{
    if (!subject.empty()) {
        const auto spec = findSpec(subject);
        if (!spec)
            return fail(spec.error());
        std::string text = guideTo(**spec);
        for (const SettingRule& rule : settingRules()) {
            if ((*spec)->name == "alter")
                append(text, "\n  ", rule.name, ": ", rule.summary);
        }
        return text;
    }
    constexpr std::size_t indent = 12;
    constexpr std::size_t width = 74;
    std::vector<Family> families = commandFamilies();
    std::ranges::sort(families, {}, &Family::placeInHelp);
    std::string text;
    for (const Family& family : families) {
        std::string line(family.heading);
        line.resize(indent, ' ');
        for (const CommandSpec& spec : family.commands) {
            if (line.size() + spec.name.size() >= width)
                append(text, std::exchange(line, std::string(indent, ' ')), "\n");
            append(line, " ", spec.name);
        }
        append(text, line, "\n");
    }
    return text + "\nTry: produce orders key=user-1 {\"amount\":42}    or: help consume";
}

Completion complete(std::string_view line, const KnownNames& known)
{
    Completion completion;
    completion.start = line.find_last_of(" \t") + 1;
    const std::string begun = lowerCased(line.substr(completion.start));
    const auto before = splitWords(line.substr(0, completion.start), expectsFile);
    const auto name = trimmed(line);
    const auto spec = findSpec(name.substr(0, name.find_first_of(" \t")));
    if (spec)
        completion.guide = guideTo(**spec);

    if (before && before->words.empty()) {
        completion.candidates = commandNames();
    } else if (before && spec) {
        const auto plain = std::count_if(before->words.begin() + 1, before->words.end(),
                                         [](const Word& word) { return word.option.empty(); });
        completion.candidates
            = wordsFor(**spec, static_cast<std::size_t>(plain), known, begun.find('=') != std::string::npos);
    }
    std::erase_if(completion.candidates, [&](const std::string& candidate) {
        const std::string lower = lowerCased(candidate);
        return !lower.starts_with(begun) && !lower.starts_with("\"" + begun);
    });
    return completion;
}

} // namespace minikafka
