#include "core/teaching/commands/arguments.h"

#include "core/base/json/json.h"

#include <cmath>
#include <map>

namespace minikafka {
namespace {

std::string shown(std::string_view text)
{
    return concat("\"", shortened(text, 30), "\"");
}

} // namespace

Arguments::Arguments(Words words) : m_hasComment(words.hasComment)
{
    for (Word& word : words.words)
        (word.option.empty() ? m_plain : m_options).push_back(std::move(word));
}

Word Arguments::next(std::string_view what)
{
    if (m_plain.empty()) {
        refuse(concat("This needs ", what, "."));
        return {};
    }
    Word word = std::move(m_plain.front());
    m_plain.pop_front();
    return word;
}

std::optional<Word> Arguments::option(std::string_view name)
{
    m_known.push_back(concat(name, "="));
    const auto isIt = [&](const Word& word) { return replaced(word.option, ".", "-") == replaced(name, ".", "-"); };
    const auto found = std::ranges::find_if(m_options, isIt);
    if (found == m_options.end())
        return std::nullopt;
    Word word = *found;
    if (std::erase_if(m_options, isIt) > 1)
        refuse(concat(name, "= is given twice."));
    return word;
}

void Arguments::allowDottedOptions()
{
    std::erase_if(m_plain, [](const Word& word) { return word.typed == "--config"; }); // A habit from kafka-topics.
    for (auto word = m_plain.begin(); word != m_plain.end();) {
        // There may be spaces around the = sign.
        std::string text = word->text;
        auto end = word + 1;
        while (end != m_plain.end() && (text.ends_with('=') || end->text.starts_with('=')))
            text += (end++)->text;
        const std::size_t sign = text.find('=');
        if (sign == std::string::npos || sign == 0) {
            word = end;
            continue;
        }
        std::string value = replaced(replaced(plainPunctuation(text.substr(sign + 1)), "\"", ""), "'", "");
        if (value.ends_with(',') || value.ends_with(';'))
            value.pop_back();
        const std::string name = lowerCased(text.substr(0, sign));
        m_options.push_back({name.starts_with("--") ? name.substr(2) : name, value, Word::Kind::Bare, word->typed});
        word = m_plain.erase(word, end);
    }
}

std::int64_t Arguments::number(const Word& word, std::string_view what, Bounds bounds)
{
    const auto value = json::typedWholeNumber(word.text);
    if (value && *value >= bounds.lowest && *value <= bounds.highest)
        return *value;
    const auto range = bounds.highest == Bounds().highest
                           ? concat(", ", bounds.lowest, " or more")
                           : concat(" from ", withCommas(bounds.lowest), " to ", withCommas(bounds.highest));
    refuse(concat(what, " must be a whole number", range, ", not ", shown(word.text), "."));
    return bounds.lowest;
}

Milliseconds Arguments::duration(std::string_view text, Bounds milliseconds)
{
    static const std::map<std::string, double> units{{"ms", 1},        {"s", 1e3}, {"sec", 1e3}, {"second", 1e3},
                                                     {"seconds", 1e3}, {"m", 6e4}, {"min", 6e4}, {"minute", 6e4},
                                                     {"minutes", 6e4}, {"h", 36e5}};
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto amount = toReal(text.substr(0, digits));
    const auto unit = units.find(lowerCased(text.substr(digits)));
    if (!amount || unit == units.end()) {
        refuse(concat("A time needs a number and a unit, as in 500ms, 1.5s or 2min, not ", shown(text), "."));
        return {};
    }
    const double value = std::round(*amount * unit->second);
    if (value >= static_cast<double>(milliseconds.lowest) && value <= static_cast<double>(milliseconds.highest))
        return Milliseconds(static_cast<std::int64_t>(value));
    refuse(concat("The time must be from ", durationText(milliseconds.lowest), " to ",
                  durationText(milliseconds.highest), "."));
    return {};
}

std::size_t Arguments::choice(const Word& word, std::string_view choices)
{
    const auto names = splitAt(choices, '|');
    const auto found = std::find(names.begin(), names.end(), lowerCased(plainPunctuation(word.text)));
    if (found != names.end())
        return static_cast<std::size_t>(found - names.begin());
    refuse(concat(word.option.empty() ? "This" : word.option + "=", " takes ", alternatives(names), ", not ",
                  shown(word.text), ".", didYouMean(word.text, names)));
    return 0;
}

Result<void> Arguments::finish()
{
    // A misspelt option comes first: it is often why something else seems to be missing.
    if (!m_options.empty()) {
        const std::string name = m_options.front().option + "=";
        const std::string guess = didYouMean(name, m_known);
        return fail(ErrorCode::InvalidArgument, "There is no option ", shown(name), " here.",
                    guess.empty() ? " Text that holds = needs double quotes." : guess);
    }
    if (!m_plain.empty())
        refuse(concat(shown(m_plain.front().text), " is one word too many. A name with a space needs double quotes."));
    if (m_mistake)
        return fail(ErrorCode::InvalidArgument, *m_mistake);
    return {};
}

} // namespace minikafka
