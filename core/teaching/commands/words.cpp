#include "core/teaching/commands/words.h"

#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

#include <algorithm>

namespace minikafka {
namespace {

using Signs = std::span<const std::string_view>;
constexpr auto spaces = std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\u00A0", "\u202F", "\u3000", utf8Bom});
constexpr auto curlyDoubles = std::to_array<std::string_view>({"“", "”", "„"});
constexpr auto singles = std::to_array<std::string_view>({"'", "‘", "’"});

/// The length of the sign that `text` starts with, or 0.
std::size_t leading(std::string_view text, Signs signs)
{
    const auto found = std::ranges::find_if(signs, [&](auto sign) { return text.starts_with(sign); });
    return found == signs.end() ? 0 : found->size();
}

std::size_t firstOf(std::string_view text, Signs signs, std::size_t from = 0)
{
    while (from < text.size() && leading(text.substr(from), signs) == 0)
        ++from;
    return from;
}

void skipSpaces(std::string_view& text)
{
    while (const std::size_t length = leading(text, spaces))
        text.remove_prefix(length);
}

/// Takes `name=` or `--name =` off the front, if it is there.
std::string takeOptionName(std::string_view& text)
{
    const auto isNamePart
        = [](char c) { return c == '-' || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, isNamePart));
    auto rest = text.substr(name.size());
    skipSpaces(rest);
    const auto start = name.find_first_not_of('-');
    if (start == std::string_view::npos || !rest.starts_with('='))
        return {};
    text = rest.substr(1);
    skipSpaces(text);
    return replaced(lowerCased(name.substr(start)), "_", "-");
}

Result<Word> readWord(std::string_view text)
{
    const auto unclosed
        = [&] { return fail(ErrorCode::InvalidArgument, "The quote in ", shortened(text, 30), " is never closed."); };
    if (text.starts_with('"')) {
        const auto typed = text.substr(0, json::stringLength(text));
        if (typed.size() == text.size() && json::stringLength(concat(text, " ")) > text.size())
            return unclosed(); // The string would run on past the end of the line.
        if (json::findError(typed))
            return fail(ErrorCode::InvalidArgument, shortened(typed, 30),
                        R"( is not a JSON string. In double quotes, write \\ for a backslash and \t for a tab.)");
        return Word{{}, json::Value(typed).string(), Word::Kind::Quoted, typed};
    }
    for (const Signs quotes : {Signs(curlyDoubles), Signs(singles)}) {
        const std::size_t opening = leading(text, quotes);
        if (opening == 0)
            continue;
        // A closing quote must be at the end of a word. Inside a word, it is an apostrophe.
        for (std::size_t at = firstOf(text, quotes, opening); at < text.size(); at = firstOf(text, quotes, at + 1)) {
            const std::size_t end = at + leading(text.substr(at), quotes);
            if (end == text.size() || leading(text.substr(end), spaces) > 0)
                return Word{
                    {}, std::string(text.substr(opening, at - opening)), Word::Kind::Quoted, text.substr(0, end)};
        }
        return unclosed();
    }
    const bool isBracketed = text.starts_with('{') || text.starts_with('[');
    const auto typed = text.substr(0, firstOf(text, spaces, isBracketed ? json::valueLength(text) : 0));
    return Word{{}, std::string(typed), isBracketed ? Word::Kind::Bracketed : Word::Kind::Bare, typed};
}

/// A file as Windows copies it, such as "C:\temp\new.csv". Its backslashes are no escapes, as they would be in a value.
std::optional<Word> readWindowsPath(std::string_view text)
{
    const std::size_t end = text.find('"', 1);
    if (!text.starts_with('"') || end == std::string_view::npos)
        return std::nullopt;
    const std::string_view path = text.substr(1, end - 1);
    const std::size_t slash = path.find('\\');
    const bool startsAsPath = (slash == 2 && path[1] == ':') || path.starts_with(".\\") || path.starts_with("..\\");
    if (!startsAsPath || path.substr(slash).starts_with("\\\\"))
        return std::nullopt;
    return Word{{}, std::string(path), Word::Kind::Quoted, text.substr(0, end + 1)};
}

} // namespace

Result<Words> splitWords(std::string_view line, IsFileNext isFileNext)
{
    if (!isUtf8(line))
        return fail(ErrorCode::InvalidArgument,
                    "This is not UTF-8 text. It looks like Windows-1252: save the file as UTF-8.");
    Words found;
    for (skipSpaces(line); !line.empty() && !line.starts_with('#'); skipSpaces(line)) {
        std::string option = takeOptionName(line);
        const auto path = isFileNext(found.words) ? readWindowsPath(line) : std::nullopt;
        auto word = path ? Result<Word>(*path) : readWord(line);
        if (!word)
            return fail(word.error());
        line.remove_prefix(word->typed.size());
        word->option = std::move(option);
        found.words.push_back(std::move(*word));
    }
    found.hasComment = !line.empty();
    return found;
}

std::string asWord(std::string_view text)
{
    const auto isPlain = [](char c) { return c > ' ' && c < 0x7F && c != '"' && c != '='; };
    const bool isBare
        = !text.empty() && std::ranges::all_of(text, isPlain) && text.find_first_of("#'{[") != 0 && !toInteger(text);
    return isBare ? std::string(text) : json::quote(asUtf8(text));
}

Result<std::string> jsonOf(const Word& word)
{
    if (word.typed.starts_with('"'))
        return std::string(word.typed);
    // Single quotes around an object are a habit from the shell, and mean the object.
    const bool opensBracket = word.text.starts_with('{') || word.text.starts_with('[');
    if (word.kind == Word::Kind::Quoted && (!opensBracket || leading(word.typed, singles) == 0))
        return json::quote(word.text);

    const json::Options wrapped{.depth = json::maxDepth + 3}; // A request's body wraps a value in 3 more levels.
    const auto error = json::findError(word.text, wrapped);
    if (!error)
        return json::compact(word.text);
    if (!opensBracket)
        return json::quote(word.text);
    std::string straightened = replaced(word.text, "\u00A0", " ");
    for (const std::string_view quote : curlyDoubles)
        straightened = replaced(straightened, quote, "\"");
    if (!json::findError(straightened, wrapped))
        return json::compact(straightened);
    return fail(ErrorCode::InvalidArgument, shortened(word.text, 40),
                " is not valid JSON: ", replaced(json::describe(*error, word.text), "line 1, column", "its character"),
                ". JSON puts names and text in double quotes.");
}

std::string plainPunctuation(std::string_view text)
{
    std::string plain(text);
    for (const std::string_view dash : {"–", "—", "‑", "−"})
        plain = replaced(plain, dash, "-");
    return replaced(replaced(plain, "\u00A0", " "), "\t", " ");
}

} // namespace minikafka
