#include "core/adapters/votes/prompt.h"

#include "core/base/text/encoding.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace minikafka {
namespace {

Result<std::string> checkedLine(std::string_view typed, std::string_view what, std::size_t longest)
{
    const std::string_view text = trimmed(typed);
    if (!isOneLine(text, longest))
        return refuse(what, " is one line of text, of 1 to ", longest, " letters.");
    return std::string(text);
}

/// The exact text wins, so that a choice called "B" is not taken for the second choice.
Result<std::size_t> findChoice(const std::vector<std::string>& choices, std::string_view typed)
{
    auto found = std::ranges::find(choices, typed);
    if (found == choices.end())
        found = std::ranges::find(choices, lowerCased(trimmed(typed)), lowerCased);
    if (found != choices.end())
        return static_cast<std::size_t>(found - choices.begin());
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (equalsIgnoringCase(trimmed(typed), choiceLetter(index)))
            return index;
    }
    return refuse("\"", asUtf8(shortened(typed, 40)),
                  "\" is not one of the choices. Give a choice's text, or a letter from A to ",
                  choiceLetter(choices.size() - 1), ".");
}

} // namespace

bool RightAnswer::accepts(const Prediction& given) const
{
    if (!tolerance)
        return std::ranges::is_permutation(given, prediction);
    const auto number = given.size() == 1 ? toReal(given.front()) : std::nullopt;
    constexpr double slack = 1e-7;
    return number && std::abs(*number - toReal(prediction.at(0)).value_or(0)) <= *tolerance + slack;
}

std::string RightAnswer::text() const
{
    return predictionText(prediction) + (tolerance > 0 ? " ± " + decimal(tolerance.value_or(0)) : "");
}

Result<Prompt> makePrompt(std::string_view text, const std::vector<std::string>& choices, bool allowsSeveral)
{
    using Kind = Prompt::Kind;
    Prompt prompt{{}, {}, choices.empty() ? Kind::Number : allowsSeveral ? Kind::SeveralChoices : Kind::OneChoice};
    if (const auto read = assignOrFail(prompt.text, checkedLine(text, "A question", Prompt::maxTextLength)); !read)
        return fail(read.error());
    if (choices.size() == 1 || choices.size() > Prompt::maxChoices || (choices.empty() && allowsSeveral))
        return refuse("Give 2 to ", Prompt::maxChoices, " choices",
                      allowsSeveral ? "." : ", or none to ask for a number.");
    for (const std::string& typed : choices) {
        const auto choice = checkedLine(typed, "A choice", Prompt::maxChoiceLength);
        if (!choice)
            return fail(choice.error());
        if (std::ranges::count(prompt.choices, *choice) > 0)
            return refuse("The choice \"", *choice, "\" is there twice.");
        prompt.choices.push_back(*choice);
    }
    return prompt;
}

Result<double> readTypedNumber(std::string_view typed)
{
    std::string text = replaced(replaced(trimmed(typed), "−", "-"), "\u00A0", " ");
    const bool isNegative = text.starts_with('-');
    text.erase(0, isNegative || text.starts_with('+') ? 1 : 0);
    // A separator may stand between thousands if one to three digits are before it, and groups of three after it.
    const auto isInThousands = [&](char separator) {
        const auto groups = splitAt(text, separator);
        return groups.size() > 1 && groups[0].size() <= 3 && !groups[0].starts_with('0')
               && std::ranges::all_of(groups, areDigits)
               && std::all_of(groups.begin() + 1, groups.end(), [](const auto& it) { return it.size() == 3; });
    };
    if (isInThousands('.') && std::ranges::count(text, '.') == 1)
        return refuse(text, " can be read in two ways. Write ", replaced(text, ".", ""), " or ", text, "0.");
    for (const char separator : {',', '.', ' ', '_'}) {
        if (isInThousands(separator))
            std::erase(text, separator);
    }
    const auto number = text.starts_with('-') ? std::nullopt : toReal(replaced(text, ",", "."));
    if (!number)
        return refuse("\"", asUtf8(shortened(trimmed(typed), 30)), "\" is not a number. Write it like 1200 or 19.9.");
    return isNegative ? -*number : *number;
}

Prediction predictionOf(double number)
{
    const std::string text = decimal(number);
    return {text == "-0" ? "0" : text};
}

Result<Prediction> readPrediction(const Prompt& prompt, const std::vector<std::string>& given)
{
    if (given.empty() || (given.size() > 1 && prompt.kind != Prompt::Kind::SeveralChoices))
        return refuse(prompt.kind == Prompt::Kind::SeveralChoices ? "Choose at least one answer."
                                                                  : "This question takes one answer.");
    if (prompt.kind == Prompt::Kind::Number) {
        const auto number = readTypedNumber(given.front());
        return number ? Result<Prediction>(predictionOf(*number)) : fail(number.error());
    }
    std::set<std::size_t> chosen;
    for (const std::string& typed : given) {
        const auto index = findChoice(prompt.choices, typed);
        if (!index)
            return fail(index.error());
        chosen.insert(*index);
    }
    Prediction prediction;
    for (const std::size_t index : chosen)
        prediction.push_back(prompt.choices[index]);
    return prediction;
}

std::string predictionText(const Prediction& prediction)
{
    return joined(prediction, " + ", std::identity());
}

std::string choiceLetter(std::size_t index)
{
    return {static_cast<char>('A' + index)};
}

} // namespace minikafka
