#include "core/teaching/lessons/goal.h"

#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/facts/facts.h"
#include "core/teaching/commands/script.h"
#include "core/teaching/commands/words.h"

namespace minikafka {
namespace {

using Test = Condition::Test;

/// Longer signs come first, so that ">=" is not taken for "=" or ">".
constexpr auto signs = std::to_array<std::pair<std::string_view, Test>>({{">=", Test::AtLeast},
                                                                         {"≥", Test::AtLeast},
                                                                         {"<=", Test::AtMost},
                                                                         {"≤", Test::AtMost},
                                                                         {"!=", Test::Unequal},
                                                                         {"≠", Test::Unequal},
                                                                         {"==", Test::Equal},
                                                                         {"=", Test::Equal},
                                                                         {">", Test::Above},
                                                                         {"<", Test::Below}});

Result<Condition> parseCondition(std::string_view text)
{
    const auto* sign = std::find_if(signs.begin(), signs.end(),
                                    [&](const auto& it) { return text.rfind(it.first) != std::string_view::npos; });
    if (sign == signs.end())
        return refuse(
            concat("\"", shortened(trimmed(text), 40), "\" compares nothing. Write it like: lag orders analytics = 0"));
    const std::size_t at = text.rfind(sign->first);

    const auto question = parseCommand(text.substr(0, at));
    if (!question)
        return fail(question.error());
    if (!*question || !(*question)->as<command::Ask>() || (*question)->has(OnlyText))
        return refuse("A goal needs a question whose answer is a number, such as lag, committed or total.");

    const auto typed = trimmed(text.substr(at + sign->first.size()));
    const auto value = toReal(typed);
    if (!value && !equalsIgnoringCase(typed, "none"))
        return refuse(
            concat("\"", shortened(typed, 30), "\" is not a number. Write it like 1200 or 19.9, or write none."));
    return Condition{**question, sign->second, value};
}

/// If the reading covers several values, such as a range of offsets, the condition must hold for all of them.
bool holds(const Condition& condition, const Reading& reading)
{
    if (!condition.value || !reading.lowest || !reading.highest) {
        const bool isSame = !condition.value && !reading.lowest;
        return condition.test == Test::Unequal ? !isSame : condition.test == Test::Equal && isSame;
    }
    constexpr double slack = 1e-6; // Totals are floating-point sums, so allow for rounding errors.
    const bool allAtLeast = *reading.lowest >= *condition.value - slack;
    const bool allAtMost = *reading.highest <= *condition.value + slack;
    const bool allAbove = *reading.lowest > *condition.value + slack;
    const bool allBelow = *reading.highest < *condition.value - slack;
    switch (condition.test) {
    case Test::AtLeast: return allAtLeast;
    case Test::AtMost: return allAtMost;
    case Test::Above: return allAbove;
    case Test::Below: return allBelow;
    case Test::Unequal: return allAbove || allBelow;
    case Test::Equal: break;
    }
    return allAtLeast && allAtMost;
}

} // namespace

std::vector<std::string> controlNames()
{
    return splitAt("produce value keep-producing producing-rate "
                   "group new-group count consume commit rewind crash keep-consuming consuming-rate behaviour "
                   "topics console pause step step-back restart "
                   "batching hundred find roll run-retention compact damage settings guess measure "
                   "add-member stop-member restart-member crash-member freeze slow member-settings add-partition acks "
                   "broker-1 broker-2 broker-3 broker-4 broker-5 pause-1 pause-2 pause-3 pause-4 pause-5 key "
                   "brokers add-a-broker follow-a-record next-stop "
                   "add-service start-service crash-service freeze-service service-settings plan-a-fault "
                   "commit-transaction abort-transaction"
                   " add-worker acquire accept release reject crash-worker worker-menu worker-settings",
                   ' ');
}

Result<Goal> parseGoal(std::string_view line, int number)
{
    const std::size_t colon = replaced(line, "\t", " ").rfind(": ");
    if (colon == std::string::npos || trimmed(line.substr(0, colon)).empty())
        return failAtLine(number, "A goal starts with a label and a colon, as in: Caught up: lag orders analytics = 0");
    Goal goal{std::string(trimmed(line.substr(0, colon))), number, {}, {}};
    std::string rest = replaced(plainPunctuation(line.substr(colon + 1)), "→", "->");
    rest.resize(std::min(rest.find(" #"), rest.size()));

    if (const std::size_t arrow = rest.rfind("->"); arrow != std::string::npos) {
        const std::vector<std::string> known = controlNames();
        for (const std::string& name : splitAt(replaced(lowerCased(rest.substr(arrow + 2)), ",", " "), ' ')) {
            const std::string guess = didYouMean(name, known);
            if (!name.empty() && std::find(known.begin(), known.end(), name) == known.end())
                return failAtLine(number,
                                  concat("There is no control \"", shortened(name, 30), "\".",
                                         guess.empty() ? concat(" Point at ", alternatives(known), ".") : guess));
            if (!name.empty())
                goal.controls.push_back(name);
        }
        rest.resize(arrow);
    }

    constexpr std::string_view joint = " and ";
    const std::string lower = lowerCased(rest);
    for (std::size_t from = 0; from <= rest.size();) {
        const std::size_t to = std::min(lower.find(joint, from), rest.size());
        auto condition = parseCondition(std::string_view(rest).substr(from, to - from));
        if (!condition)
            return failAtLine(number, condition.error().message);
        goal.conditions.push_back(std::move(*condition));
        from = to + joint.size();
    }
    return goal;
}

std::optional<std::string> obstacleTo(const Goal& goal, Facts& facts)
{
    for (const Condition& condition : goal.conditions) {
        const auto reading = facts.measure(condition.question);
        if (!reading)
            return reading.error().message;
        if (!holds(condition, *reading))
            return concat(toText(condition.question), " is ", reading->text, ".");
    }
    return std::nullopt;
}

} // namespace minikafka
