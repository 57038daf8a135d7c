// Checks users' JSON with Boost.JSON's event parser, which is slow to compile and so stays in this file. The parser
// checks every byte. We ignore its events, because json.cpp finds the values in the text itself.
#include "core/base/json/json.h"

#include "core/base/text/text.h"

#include <boost/json/basic_parser_impl.hpp>

namespace minikafka::json {
namespace {

// NOLINTBEGIN(readability-identifier-naming): Boost chose these names.
struct IgnoreEvents {
    static constexpr std::size_t max_array_size = SIZE_MAX;
    static constexpr std::size_t max_object_size = SIZE_MAX;
    static constexpr std::size_t max_string_size = SIZE_MAX;
    static constexpr std::size_t max_key_size = SIZE_MAX;

    using Text = boost::json::string_view;
    static constexpr auto plain = [](auto&&...) { return true; };
    static constexpr auto text = [](Text, auto&&...) { return true; };
    static constexpr auto number = [](auto, Text, auto&&) { return true; };

    static constexpr auto on_document_begin = plain, on_document_end = plain, on_array_begin = plain,
                          on_array_end = plain, on_object_begin = plain, on_object_end = plain, on_bool = plain,
                          on_null = plain;
    static constexpr auto on_string_part = text, on_string = text, on_key_part = text, on_key = text,
                          on_number_part = text, on_comment_part = text, on_comment = text;
    static constexpr auto on_int64 = number, on_uint64 = number, on_double = number;
};
// NOLINTEND(readability-identifier-naming)

/// If no escape follows the first half of a surrogate pair, Boost reports only a general syntax error.
bool endsInFirstSurrogate(std::string_view text)
{
    const std::string last = lowerCased(text.substr(text.size() - std::min<std::size_t>(text.size(), 6)));
    return last.size() == 6 && last >= "\\ud800" && last <= "\\udbff";
}

SyntaxError::Kind kindOf(const boost::system::error_code& code, std::string_view accepted)
{
    using boost::json::error;
    if (code == error::incomplete)
        return SyntaxError::Kind::Incomplete;
    if (code == error::too_deep)
        return SyntaxError::Kind::TooDeep;
    if (code == error::illegal_leading_surrogate || code == error::illegal_trailing_surrogate
        || endsInFirstSurrogate(accepted))
        return SyntaxError::Kind::LoneSurrogate;
    return SyntaxError::Kind::Malformed;
}

} // namespace

std::optional<SyntaxError> findError(std::string_view text, Options options)
{
    if (text.empty())
        return SyntaxError{SyntaxError::Kind::Incomplete, 0};

    boost::json::parse_options settings;
    settings.max_depth = options.depth;
    settings.allow_trailing_commas = options.allowTrailingCommas;
    boost::json::basic_parser<IgnoreEvents> parser(settings);

    boost::system::error_code code;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), code);
    if (code)
        return SyntaxError{kindOf(code, text.substr(0, used)), used};
    return used < text.size() ? std::optional(SyntaxError{SyntaxError::Kind::Malformed, used}) : std::nullopt;
}

bool isPythonJson(std::string_view text)
{
    // In a copy of the text, replace each of the three things with valid JSON. Then validate the copy.
    std::string copy(text);
    bool inString = false;
    for (std::size_t at = 0; at < copy.size(); ++at) {
        const auto rest = text.substr(at);
        if (rest[0] == '"') {
            inString = !inString;
        } else if (inString && rest[0] == '\\') {
            if (rest.starts_with("\\ud") || rest.starts_with("\\uD"))
                copy[at + 2] = '0';
            ++at;
        } else if (!inString) {
            for (const std::string_view word : {"NaN", "Infinity"}) {
                if (rest.starts_with(word))
                    copy.replace(at, word.size(), word.size(), '1');
            }
        }
    }
    constexpr std::size_t pythonRecursionLimit = 1000;
    return !findError(copy, {.depth = pythonRecursionLimit});
}

} // namespace minikafka::json
