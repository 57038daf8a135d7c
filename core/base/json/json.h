// Reads users' JSON without changing it.
//
// A broker must return the bytes that it was given. The tree of a JSON library does not: it sorts keys, turns 19.90
// into 19.9 and rounds long integers. So for users' records we only ask the library whether the text is valid
// (validate.cpp), and then cut pieces out of the text itself. Our own files do use the tree (tree.h).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minikafka::json {

/// How deeply arrays and objects may nest in a record's value.
inline constexpr std::size_t maxDepth = 256;

struct Options {
    std::size_t depth = maxDepth;
    bool allowTrailingCommas = false;
};

struct SyntaxError {
    enum class Kind { Malformed, Incomplete, TooDeep, LoneSurrogate };
    Kind kind;
    std::size_t position; ///< In bytes.
};

/// Returns nothing if `text` is exactly one valid JSON value in UTF-8.
[[nodiscard]] std::optional<SyntaxError> findError(std::string_view text, Options options = {});
/// Such as "it ends too early" or "something is wrong at line 2, column 7".
[[nodiscard]] std::string describe(const SyntaxError& error, std::string_view text);
/// Python's json module writes three things that are not JSON: NaN, Infinity, and half of a surrogate pair. A broker
/// written in Python may have left them in a log, and that log must still open. Returns whether `text` is valid JSON
/// apart from those three things. If it is, Value and Members can read it.
[[nodiscard]] bool isPythonJson(std::string_view text);

/// Replaces each escape, such as \n or \u00e9, with its character. A backslash that starts no escape stays.
[[nodiscard]] std::string unescaped(std::string_view text);

enum class Type { Null, Boolean, Number, String, Array, Object };

/// One value inside a text in which findError() found no error. The text must outlive the Value.
class Value {
public:
    explicit Value(std::string_view validText);

    [[nodiscard]] std::string_view text() const { return m_text; }
    [[nodiscard]] Type type() const;
    /// A string's characters, with its escapes decoded.
    [[nodiscard]] std::string string() const { return unescaped(m_text.substr(1, m_text.size() - 2)); }

private:
    std::string_view m_text;
};

/// Whether an optional member is there, and is not null.
[[nodiscard]] inline bool isGiven(const std::optional<Value>& member)
{
    return member && member->type() != Type::Null;
}

struct Member {
    Value name; ///< In an array, the same as `value`.
    Value value;
};

/// Walks an object's members, or an array's elements, in the order written.
class Members {
public:
    explicit Members(Value container) : m_rest(container.text().substr(1)), m_named(container.type() == Type::Object) {}
    std::optional<Member> next();

private:
    Value take();

    std::string_view m_rest;
    bool m_named;
};

/// The length of the string at the start of `text`, quotes included. If it is never closed, all of `text`.
[[nodiscard]] std::size_t stringLength(std::string_view text);
/// The same for any value. It looks only at quotes and brackets, so the value need not be valid.
[[nodiscard]] std::size_t valueLength(std::string_view text);

/// A whole number as people write one: 3, 3.0, "3", " +3 ". A number too large for 64 bits is clamped, so that it
/// fails a range check like any other large number.
[[nodiscard]] std::optional<std::int64_t> wholeNumber(Value value);
[[nodiscard]] std::optional<std::int64_t> wholeNumber(std::string_view typed);
/// Reads 1000, 1,000, 1_000 or 1e3. It refuses 1.000, which means 1 in some countries and 1000 in others.
[[nodiscard]] std::optional<std::int64_t> typedWholeNumber(std::string_view text);

} // namespace minikafka::json
