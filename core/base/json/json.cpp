#include "core/base/json/json.h"

#include "core/base/text/text.h"

#include <QString>

#include <algorithm>
#include <cmath>
#include <limits>

namespace minikafka::json {
namespace {

/// Space, and the punctuation between one value and the next.
bool isSeparator(char c)
{
    return c == ',' || c == ':' || isWhiteSpace(c);
}

bool isCloser(char c)
{
    return c == '}' || c == ']';
}

/// The UTF-16 code unit of the \uXXXX at the start of `text`, if there is such an escape.
std::optional<char16_t> escapedUnit(std::string_view text)
{
    std::uint16_t unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")
        || std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6)
        return std::nullopt;
    return unit;
}

/// Decodes the escape at the start of `text`, appends its character to `out`, and returns the length of the escape.
std::size_t decodeEscape(std::string_view text, std::string& out)
{
    if (const auto unit = escapedUnit(text)) {
        // A character beyond 16 bits is written as two escapes: a "surrogate pair".
        const std::array units{*unit, escapedUnit(text.substr(6)).value_or(0)};
        const QStringView character(units.data(), QChar::isHighSurrogate(*unit) ? 2 : 1);
        if (character.isValidUtf16()) {
            out += character.toUtf8().toStdString();
            return 6 * static_cast<std::size_t>(character.size());
        }
    }
    const auto letter = text.size() < 2 ? std::string_view::npos : std::string_view(R"("\/bfnrt)").find(text[1]);
    if (letter == std::string_view::npos) {
        out += '\\'; // Half a surrogate pair, as Python may write it (isPythonJson), also stays as text.
        return 1;
    }
    out += "\"\\/\b\f\n\r\t"[letter];
    return 2;
}

} // namespace

std::string describe(const SyntaxError& error, std::string_view text)
{
    switch (error.kind) {
    case SyntaxError::Kind::Incomplete: return "it ends too early; a closing quote or bracket may be missing";
    case SyntaxError::Kind::TooDeep: return concat("it nests deeper than the limit of ", maxDepth, " levels");
    case SyntaxError::Kind::LoneSurrogate: return "a \\u escape is half of a surrogate pair, which is no character";
    case SyntaxError::Kind::Malformed: break;
    }
    const auto before = text.substr(0, error.position);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const auto column = before.size() - (before.rfind('\n') + 1) + 1; // npos + 1 is 0.
    return concat("something is wrong at ", line > 1 ? concat("line ", line, ", ") : "", "column ", column);
}

std::string unescaped(std::string_view text)
{
    std::string out;
    for (auto at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
        out += text.substr(0, at);
        text.remove_prefix(at + decodeEscape(text.substr(at), out));
    }
    out += text;
    return out;
}

std::size_t stringLength(std::string_view text)
{
    // A quote ends the string unless an odd number of backslashes comes before it.
    for (auto quote = text.find('"', 1); quote != std::string_view::npos; quote = text.find('"', quote + 1)) {
        const std::size_t backslashes = quote - 1 - text.find_last_not_of('\\', quote - 1);
        if (backslashes % 2 == 0)
            return quote + 1;
    }
    return text.size();
}

std::size_t valueLength(std::string_view text)
{
    if (text[0] == '"')
        return stringLength(text);
    std::size_t at = 0;
    if (text[0] != '{' && text[0] != '[') {
        while (at < text.size() && !isSeparator(text[at]) && !isCloser(text[at]))
            ++at;
        return at;
    }
    for (int depth = 0; at < text.size();) {
        const char c = text[at];
        at += c == '"' ? stringLength(text.substr(at)) : 1;
        if (c == '{' || c == '[')
            ++depth;
        else if (isCloser(c) && --depth == 0)
            break;
    }
    return at;
}

Value::Value(std::string_view validText) : m_text(trimmed(validText)) {}

Type Value::type() const
{
    switch (m_text[0]) {
    case 'n': return Type::Null;
    case 't':
    case 'f': return Type::Boolean;
    case '"': return Type::String;
    case '[': return Type::Array;
    case '{': return Type::Object;
    default: return Type::Number;
    }
}

std::optional<Member> Members::next()
{
    while (isSeparator(m_rest[0]))
        m_rest.remove_prefix(1);
    if (isCloser(m_rest[0]))
        return std::nullopt;
    const Value first = take();
    return Member{first, m_named ? take() : first};
}

Value Members::take()
{
    while (isSeparator(m_rest[0]))
        m_rest.remove_prefix(1);
    const auto text = m_rest.substr(0, valueLength(m_rest));
    m_rest.remove_prefix(text.size());
    return Value(text);
}

std::optional<std::int64_t> wholeNumber(std::string_view typed)
{
    typed = trimmed(typed);
    if (const auto plain = toInteger(typed))
        return plain;

    const bool negative = typed.starts_with('-');
    if (negative || typed.starts_with('+'))
        typed.remove_prefix(1);
    if (const auto point = typed.find('.'); point != std::string_view::npos) {
        if (typed.find_first_not_of('0', point + 1) != std::string_view::npos)
            return std::nullopt;
        typed = typed.substr(0, point);
    }
    const std::string digits = replaced(typed, "_", "");
    if (!areDigits(digits) || typed.starts_with('_') || typed.ends_with('_'))
        return std::nullopt;
    const auto size = toInteger(digits).value_or(std::numeric_limits<std::int64_t>::max());
    return negative ? -size : size;
}

std::optional<std::int64_t> typedWholeNumber(std::string_view text)
{
    const auto groups = splitAt(text, ',');
    if (text.find('.') != std::string_view::npos
        || std::any_of(groups.begin() + 1, groups.end(), [](const auto& group) { return group.size() != 3; }))
        return std::nullopt;
    if (const auto whole = wholeNumber(replaced(text, ",", "")))
        return whole;
    const auto real = toReal(text);
    return real && *real == std::floor(*real) ? std::optional(static_cast<std::int64_t>(*real)) : std::nullopt;
}

std::optional<std::int64_t> wholeNumber(Value value)
{
    const auto text = value.text();
    if (value.type() == Type::String)
        return wholeNumber(value.string());
    if (value.type() != Type::Number)
        return std::nullopt;
    if (text.find_first_of("eE") == std::string_view::npos)
        return wholeNumber(text);

    constexpr double exactUpTo = 9e15;
    const auto real = toReal(text);
    if (!real || std::abs(*real) > exactUpTo || *real != std::floor(*real))
        return std::nullopt;
    return static_cast<std::int64_t>(*real);
}

} // namespace minikafka::json
