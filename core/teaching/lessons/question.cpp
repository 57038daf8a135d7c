#include "core/teaching/lessons/question.h"

#include "core/teaching/commands/words.h"
#include "core/teaching/lessons/pictures.h"

#include <QRegularExpression>
#include <cmath>

namespace minikafka {
namespace {

/// What stands between the brackets of a list item, in lower case, and the text after them.
std::optional<std::pair<std::string, std::string_view>> splitListItem(std::string_view line)
{
    if (line.empty() || std::string_view("-*+").find(line.front()) == std::string_view::npos)
        return std::nullopt;
    line = trimmed(line.substr(1));
    const std::size_t close = line.find(']');
    if (!line.starts_with('[') || close == std::string_view::npos)
        return std::nullopt;
    return std::pair(lowerCased(trimmed(plainPunctuation(line.substr(1, close - 1)))), trimmed(line.substr(close + 1)));
}

/// "20", "20 ± 2" or "20 +- 2".
Result<void> readRightNumber(LessonStep& step)
{
    step.tolerance = 0;
    std::string& text = step.choices.back().text;
    const auto parts
        = splitAt(replaced(replaced(replaced(plainPunctuation(text), "+/-", "\n"), "+-", "\n"), "±", "\n"), '\n');
    const auto number = readTypedNumber(parts.size() > 2 ? text : parts.front());
    const auto tolerance = parts.size() == 2 ? readTypedNumber(parts.back()) : 0.0;
    if (!number || !tolerance)
        return fail((number ? tolerance : number).error());
    text = predictionOf(*number).front();
    step.tolerance = std::abs(*tolerance);
    return {};
}

Result<void> checkNumberChoices(const LessonStep& step, int line)
{
    if (std::ranges::count_if(step.choices, &Choice::isRight) > 1)
        return failAtLine(line, "A question that asks for a number has one line marked [=], and none marked [x].");
    for (const Choice& choice : step.choices) {
        if (const auto number = choice.isRight ? 0.0 : readTypedNumber(choice.text); !number)
            return failAtLine(line, "This question asks for a number. " + number.error().message);
    }
    return {};
}

} // namespace

bool isChoice(std::string_view line)
{
    const auto item = splitListItem(line);
    return item && (item->first.empty() || item->first == "x" || item->first == "=");
}

Result<void> addChoice(LessonStep& step, std::string_view line, int number)
{
    const auto [mark, text] = splitListItem(line).value_or(std::pair<std::string, std::string_view>());
    step.choices.push_back({std::string(text), {}, !mark.empty()});
    if (const auto read = mark == "=" ? readRightNumber(step) : Result<void>{}; !read)
        return failAtLine(number, read.error().message);
    return {};
}

Result<void> checkChoices(const LessonStep& step, int line)
{
    constexpr std::size_t mostChoices = 6;
    if (step.tolerance)
        return checkNumberChoices(step, line);
    if (!step.choices.empty()
        && (std::ranges::none_of(step.choices, &Choice::isRight) || step.choices.size() < 2
            || step.choices.size() > mostChoices))
        return failAtLine(line,
                          concat("A question needs 2 to ", mostChoices, " choices, with at least one marked [x]."));
    return {};
}

Prompt promptOf(const LessonStep& step)
{
    if (step.tolerance)
        return {step.question};
    const bool hasSeveral = std::ranges::count_if(step.choices, &Choice::isRight) > 1;
    Prompt prompt{step.question, {}, hasSeveral ? Prompt::Kind::SeveralChoices : Prompt::Kind::OneChoice};
    for (const Choice& choice : step.choices)
        prompt.choices.push_back(choice.text);
    return prompt;
}

RightAnswer rightAnswerOf(const LessonStep& step)
{
    RightAnswer right{{}, step.tolerance};
    for (const Choice& choice : step.choices) {
        if (choice.isRight)
            right.prediction.push_back(choice.text);
    }
    return right;
}

std::optional<Prediction> matchToChoices(const LessonStep& step, const Prediction& saved)
{
    if (step.tolerance) {
        const auto number = saved.size() == 1 ? toReal(replaced(saved.front(), ",", "")) : std::nullopt;
        return number ? std::optional(predictionOf(*number)) : std::nullopt;
    }
    const Prompt prompt = promptOf(step);
    Prediction texts;
    for (const std::string& text : saved) {
        auto found = std::ranges::find(prompt.choices, text);
        if (found == prompt.choices.end())
            found = std::ranges::find(prompt.choices, withoutMarkup(text), withoutMarkup);
        if (found == prompt.choices.end())
            return std::nullopt;
        texts.push_back(*found);
    }
    const auto ordered = readPrediction(prompt, texts);
    return ordered ? std::optional(*ordered) : std::nullopt;
}

std::string reasonFor(const LessonStep& step, const Prediction& prediction)
{
    const bool isRight = rightAnswerOf(step).accepts(prediction);
    const bool hasSeveral = promptOf(step).kind == Prompt::Kind::SeveralChoices;
    std::string reasons;
    for (const Choice& choice : step.choices) {
        const bool isChosen
            = step.tolerance
                  ? RightAnswer{predictionOf(readTypedNumber(choice.text).value_or(0)), 0}.accepts(prediction)
                  : std::ranges::count(prediction, choice.text) > 0;
        const bool isMissed = hasSeveral && choice.isRight && !isChosen;
        if (!choice.reason.empty() && (isRight ? choice.isRight : isMissed || (isChosen && !choice.isRight)))
            append(reasons, reasons.empty() ? "" : " ", choice.reason);
    }
    return reasons;
}

std::string withoutMarkup(std::string_view markdown)
{
    static const QRegularExpression emphasis(R"(\*{1,2}([^*\s][^*\n]*+)\*{1,2})");
    static const QRegularExpression wrappedLine(R"((?<!\n)\n(?!\n|[-*+] |\d+\. ) *)");
    QString text = QString::fromStdString(withoutLinks(markdown));
    return text.replace(wrappedLine, " ").replace(emphasis, "\\1").remove('`').trimmed().toStdString();
}

std::vector<std::string> eachWithoutMarkup(std::vector<std::string> texts)
{
    std::ranges::transform(texts, texts.begin(), withoutMarkup);
    return texts;
}

} // namespace minikafka
