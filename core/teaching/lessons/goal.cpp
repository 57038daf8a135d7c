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

Result<Command> parseFigure(std::string_view text)
{
    const auto question = parseCommand(text);
    if (!question)
        return fail(question.error());
    if (!*question || !(*question)->as<command::Ask>() || (*question)->has(OnlyText))
        return refuse("A goal needs a question whose answer is a number, such as lag, committed or total.");
    return **question;
}

Result<Condition> parseComparison(std::string_view left, Test test, std::string_view right)
{
    const auto question = parseFigure(left);
    if (!question)
        return fail(question.error());
    const auto value = toReal(right);
    if (value || equalsIgnoringCase(right, "none"))
        return Condition{*question, test, value};
    const auto other = parseFigure(right);
    if (other)
        return Condition{*question, test, {}, *other};
    if (right.find(' ') != std::string_view::npos && !isDigit(right.front()))
        return fail(other.error());
    return refuse("\"", shortened(right, 30),
                  "\" is not a number. Write it like 1200 or 19.9, or write none, or another question.");
}

/// An option such as partition=0 has a sign too. So this tries each sign, until both sides of one make sense.
Result<Condition> parseCondition(std::string_view text)
{
    constexpr int mostTries = 12;
    std::optional<Error> error;
    bool isErrorLikely = false; // It is about a sign with a space before it, which is how goals are written.
    int tries = 0;
    for (const auto& [sign, test] : signs) {
        for (std::size_t at = text.rfind(sign); at != std::string_view::npos && ++tries <= mostTries;
             at = text.substr(0, at).rfind(sign)) {
            auto condition = parseComparison(text.substr(0, at), test, trimmed(text.substr(at + sign.size())));
            if (condition)
                return condition;
            const bool isLikely = text.substr(0, at).ends_with(' ');
            if (!error || (isLikely && !isErrorLikely)) {
                error = condition.error();
                isErrorLikely = isLikely;
            }
        }
    }
    return error ? fail(*error)
                 : refuse("\"", shortened(trimmed(text), 40),
                          "\" compares nothing. Write it like: lag orders analytics = 0");
}

/// If a reading covers several values, such as a range of offsets, the comparison must hold for all of them.
bool holds(const Reading& left, Test test, const Reading& right)
{
    if (!left.lowest || !left.highest || !right.lowest || !right.highest) {
        const bool isSame = !left.lowest && !right.lowest;
        return test == Test::Unequal ? !isSame : test == Test::Equal && isSame;
    }
    constexpr double slack = 1e-6; // Totals are floating-point sums, so allow for rounding errors.
    const bool allAtLeast = *left.lowest >= *right.highest - slack;
    const bool allAtMost = *left.highest <= *right.lowest + slack;
    const bool allAbove = *left.lowest > *right.highest + slack;
    const bool allBelow = *left.highest < *right.lowest - slack;
    switch (test) {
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
            if (name == "then") {
                goal.areControlsInOrder = true;
                continue;
            }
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
        const auto wanted
            = condition.other ? facts.measure(*condition.other) : Reading(condition.value, condition.value, {});
        if (!reading || !wanted)
            return (reading ? wanted : reading).error().message;
        if (!holds(*reading, condition.test, *wanted))
            return concat(toText(condition.question), " is ", reading->text,
                          condition.other ? concat(", and ", toText(*condition.other), " is ", wanted->text) : "", ".");
    }
    return std::nullopt;
}

} // namespace minikafka
