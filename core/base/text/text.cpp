#include "core/base/text/text.h"

#include <QByteArrayView>

#include <algorithm>
#include <cmath>

namespace minikafka {
namespace {

char toLower(char character)
{
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

/// In UTF-8, each byte of a character after its first starts with the bits 10.
bool startsCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// Removes and returns a run of digits, or else one character.
std::string_view takePiece(std::string_view& text)
{
    std::size_t length = 1;
    while (isDigit(text[0]) && length < text.size() && isDigit(text[length]))
        ++length;
    const auto piece = text.substr(0, length);
    text.remove_prefix(length);
    return piece;
}

} // namespace

std::string withCommas(std::int64_t number)
{
    std::string text = concat(number);
    const int firstDigit = number < 0 ? 1 : 0;
    for (auto at = std::ssize(text) - 3; at > firstDigit; at -= 3)
        text.insert(text.begin() + at, ',');
    return text;
}

std::string counted(std::int64_t count, std::string_view noun)
{
    return concat(withCommas(count), " ", noun, count == 1 ? "" : "s");
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many)
{
    return concat(withCommas(count), " ", count == 1 ? one : many);
}

std::string byteSize(std::int64_t bytes)
{
    constexpr std::array units{" B", " KiB", " MiB", " GiB", " TiB"};
    std::size_t unit = 0;
    std::int64_t tenths = bytes * 10;
    for (; tenths >= 10'240 && unit + 1 < units.size(); ++unit)
        tenths = (tenths + 512) / 1024;
    return concat(tenths / 10, tenths % 10 == 0 ? "" : concat(".", tenths % 10), units.at(unit));
}

std::string shortened(std::string_view text, std::size_t maxBytes)
{
    if (text.size() <= maxBytes)
        return std::string(text);
    while (maxBytes > 0 && !startsCharacter(text[maxBytes]))
        --maxBytes;
    return concat(text.substr(0, maxBytes), "…");
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    std::string out;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        append(out, text.substr(0, at), to);
        text.remove_prefix(at + from.size());
    }
    return out += text;
}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isWhiteSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isWhiteSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool areDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

std::size_t characterCount(std::string_view text)
{
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::optional<std::int64_t> toInteger(std::string_view text)
{
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<double> toReal(std::string_view text)
{
    constexpr double largest = 1e18;
    // Emscripten's C++ library has no from_chars() for a double. Qt would also take spaces, and a + in front.
    bool isNumber = false;
    const double number = QByteArrayView(text).toDouble(&isNumber);
    isNumber = isNumber && text == trimmed(text) && !text.starts_with('+');
    return isNumber && std::abs(number) <= largest ? std::optional(number) : std::nullopt; // NaN fails this test too.
}

std::string hexadecimal(std::uint32_t number)
{
    std::string digits(8, '0');
    for (auto digit = digits.rbegin(); number > 0; number /= 16)
        *digit++ = std::string_view("0123456789abcdef")[number % 16];
    return digits;
}

std::string decimal(double number)
{
    const int places = std::abs(number) < 1e7 ? 6 : 2;
    std::array<char, 330> digits{};
    char* end
        = std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, places).ptr;
    std::string text(digits.data(), end);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string durationText(std::int64_t milliseconds)
{
    return milliseconds < 1000 ? concat(milliseconds, "ms") : decimal(static_cast<double>(milliseconds) / 1000) + "s";
}

std::string lowerCased(std::string_view text)
{
    std::string out(text);
    std::transform(out.begin(), out.end(), out.begin(), toLower);
    return out;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return toLower(x) == toLower(y); });
}

bool looksLikeTypoOf(std::string_view typed, std::string_view intended)
{
    const std::size_t allowed = intended.size() < 5 ? 1 : 2;
    if (typed.size() > intended.size() + allowed)
        return false;

    // edits[i][j] is the smallest number of edits that turn the first i letters of `a` into the first j of `b`.
    const std::string a = lowerCased(typed);
    const std::string b = lowerCased(intended);
    std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const std::size_t changed = a[i - 1] == b[j - 1] ? 0 : 1;
            edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + changed});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits.back().back() <= allowed;
}

std::string didYouMean(std::string_view typed, std::span<const std::string> known)
{
    // If several names are close, choose the name that shares the longest start with `typed`.
    const std::string* best = nullptr;
    std::ptrdiff_t longest = -1;
    const std::string lower = lowerCased(typed);
    for (const std::string& candidate : known) {
        const std::string other = lowerCased(candidate);
        const auto shared = std::mismatch(lower.begin(), lower.end(), other.begin(), other.end()).first - lower.begin();
        const bool isPrefix = lower.size() >= 3 && other.starts_with(lower);
        if (candidate != typed && shared > longest && (isPrefix || looksLikeTypoOf(typed, candidate))) {
            best = &candidate;
            longest = shared;
        }
    }
    return best ? concat(" Did you mean \"", *best, "\"?") : "";
}

std::string alternatives(std::span<const std::string> words)
{
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i)
        append(text, i == 0 ? "" : i + 1 < words.size() ? ", " : " or ", words[i]);
    return text;
}

std::vector<std::string> splitAt(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        pieces.emplace_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    pieces.emplace_back(text);
    return pieces;
}

std::vector<std::string> splitLines(std::string_view text)
{
    return splitAt(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"), '\n');
}

bool NaturalOrder::operator()(std::string_view a, std::string_view b) const
{
    // Skip the start that they share, but no part of a number.
    auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    while (shared > 0 && isDigit(a[shared - 1]))
        --shared;
    a.remove_prefix(shared);
    b.remove_prefix(shared);
    while (!a.empty() && !b.empty()) {
        const auto x = takePiece(a);
        const auto y = takePiece(b);
        if (isDigit(x[0]) && isDigit(y[0]) && x.size() != y.size())
            return x.size() < y.size();
        if (x != y)
            return x < y;
    }
    return a.size() < b.size();
}

} // namespace minikafka
