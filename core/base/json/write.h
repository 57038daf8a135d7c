// Writes JSON strings, and changes the layout of valid JSON without changing any digit or escape.
#pragma once

#include <string>
#include <string_view>

namespace minikafka::json {

/// `text`, which must be UTF-8, as a JSON string.
void appendQuoted(std::string& out, std::string_view text);
[[nodiscard]] std::string quote(std::string_view text);

/// Whether there is no space outside the strings.
[[nodiscard]] bool isCompact(std::string_view validText);
[[nodiscard]] std::string compact(std::string_view validText);
/// Puts each member on its own line, indented.
[[nodiscard]] std::string pretty(std::string_view validText);
/// The same value with every character beyond ASCII written as a \u escape.
[[nodiscard]] std::string asciiOnly(std::string_view validText);

} // namespace minikafka::json
