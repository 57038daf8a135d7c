// Small helpers for building sentences and comparing names. All text in the engine is UTF-8 in a std::string.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace minikafka {

inline void appendPiece(std::string& out, std::string_view text)
{
    out += text;
}

template <std::integral Number>
    requires(sizeof(Number) > 1) // A char would be written as a number.
void appendPiece(std::string& out, Number number)
{
    std::array<char, 24> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

/// Appends texts and whole numbers.
template <class... Pieces>
void append(std::string& out, const Pieces&... pieces)
{
    (appendPiece(out, pieces), ...);
}

template <class... Pieces>
[[nodiscard]] std::string concat(const Pieces&... pieces)
{
    std::string out;
    append(out, pieces...);
    return out;
}

/// What `print` makes of each item, with `separator` between them.
[[nodiscard]] std::string joined(const auto& items, std::string_view separator, const auto& print)
{
    std::string out;
    for (std::string_view before; const auto& item : items)
        append(out, std::exchange(before, separator), print(item));
    return out;
}

/// "1,048,588".
[[nodiscard]] std::string withCommas(std::int64_t number);
/// "1 record", "1,200 records".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);
/// "1 batch", "3 batches".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view one, std::string_view many);
/// "780 B", "1.5 KiB", "8 MiB".
[[nodiscard]] std::string byteSize(std::int64_t bytes);
/// Always eight digits: "e3069283".
[[nodiscard]] std::string hexadecimal(std::uint32_t number);
/// At most `maxBytes` of `text`, cut between characters, with "…" if anything was cut.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t maxBytes);
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] bool isDigit(char character);
/// Whether `text` is one or more digits, and nothing else.
[[nodiscard]] bool areDigits(std::string_view text);
/// A space, a tab or a line ending: the white space of JSON.
[[nodiscard]] inline bool isWhiteSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/// Counts characters, not bytes.
[[nodiscard]] std::size_t characterCount(std::string_view text);
/// The whole of `text` as a decimal number, or nothing.
[[nodiscard]] std::optional<std::int64_t> toInteger(std::string_view text);
/// The same for a number that may have a fraction or an exponent. Returns nothing for a number beyond ±10^18.
[[nodiscard]] std::optional<double> toReal(std::string_view text);
/// "50", "19.9". It has at most six decimal places, which hides the rounding errors in a sum of prices.
[[nodiscard]] std::string decimal(double number);
/// "250ms", "1.5s".
[[nodiscard]] std::string durationText(std::int64_t milliseconds);

[[nodiscard]] std::string lowerCased(std::string_view text);
[[nodiscard]] bool equalsIgnoringCase(std::string_view a, std::string_view b);
/// Whether `typed` is `intended` with one or two typing mistakes: a letter added, dropped, changed or swapped.
[[nodiscard]] bool looksLikeTypoOf(std::string_view typed, std::string_view intended);

/// ` Did you mean "consume"?`, if `typed` looks like one of `known`; else empty.
[[nodiscard]] std::string didYouMean(std::string_view typed, std::span<const std::string> known);
/// "a, b or c".
[[nodiscard]] std::string alternatives(std::span<const std::string> words);
/// The pieces between the separators, empty ones included.
[[nodiscard]] std::vector<std::string> splitAt(std::string_view text, char separator);
/// The same for lines, which may end in LF, CR LF or CR.
[[nodiscard]] std::vector<std::string> splitLines(std::string_view text);

/// The order in which people expect names: "group-2" before "group-10".
struct NaturalOrder {
    using is_transparent = void;
    bool operator()(std::string_view a, std::string_view b) const;
};

} // namespace minikafka
