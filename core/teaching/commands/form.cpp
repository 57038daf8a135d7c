#include "core/teaching/commands/form.h"

#include "core/teaching/actors/pacer.h"

namespace minikafka::command {

std::int64_t Rate::read(Arguments& in, Word word)
{
    if (word.text.ends_with("/s"))
        word.text.resize(word.text.size() - 2);
    return in.number(word, "The rate", {1, Pacer::maxPerSecond});
}

Result<void> Rate::check(int perSecond)
{
    if (perSecond >= 0 && perSecond <= Pacer::maxPerSecond)
        return {};
    return fail(ErrorCode::InvalidArgument,
                concat("The limit is ", counted(Pacer::maxPerSecond, "record"), " a second."));
}

Milliseconds MillisecondCount::read(Arguments& in, const Word& word) const
{
    const bool hasUnit = !word.text.empty() && !isDigit(word.text.back());
    return hasUnit ? in.duration(word.text, bounds) : Milliseconds(in.number(word, word.option, bounds));
}

void Form::count(std::int64_t& field, std::int64_t most, std::optional<std::int64_t> unprinted)
{
    const Number type{"The count", {1, most}};
    if (const auto named = m_in ? m_in->option("count") : std::nullopt)
        field = type.read(*m_in, *named);
    else
        optionalWord(field, type, unprinted);
}

void Form::refuseIf(bool isWrong, std::string_view reason)
{
    if (m_in && isWrong)
        m_in->refuse(std::string(reason));
}

void Form::allowDottedOptions()
{
    if (m_in)
        m_in->allowDottedOptions();
}

void Form::print(std::string_view words)
{
    append(m_printed, m_printed.empty() || words.empty() ? "" : " ", words);
}

} // namespace minikafka::command
