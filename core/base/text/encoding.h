// Conversions between bytes and text: UTF-8, UTF-16, base64, the percent escapes of a URL, and CSV cells.
#pragma once

#include "core/base/io/result.h"

#include <optional>
#include <string_view>

namespace minikafka {

/// The "byte order mark" that Windows editors put at the start of a UTF-8 file.
inline constexpr std::string_view utf8Bom = "\xEF\xBB\xBF";

/// Turns a user's file or a request body into UTF-8 text. A byte order mark names the encoding, and is removed.
/// Without a mark, the bytes must be UTF-8. An error names the first line that is not valid, and the cure.
Result<std::string> decodeText(std::string_view bytes);
/// The same for a file in a data folder, whose format allows two more things: zero bytes, which a power cut can leave,
/// and UTF-16 without a mark.
Result<std::string> decodeStoredText(std::string_view bytes);
/// Whether decodeStoredText() would read a file that starts with these four bytes as UTF-8.
[[nodiscard]] bool isStoredAsUtf8(std::string_view start);

[[nodiscard]] bool isUtf8(std::string_view bytes);
/// Replaces each byte that is not UTF-8 with U+FFFD, so that the result can be shown to people.
[[nodiscard]] std::string asUtf8(std::string_view bytes);
/// Whether the bytes are text that a person can read. The eight bytes of an integer are often valid UTF-8, but they
/// are control characters, so they are not readable.
[[nodiscard]] bool isReadable(std::string_view bytes);
/// Whether the bytes are one line of text, of 1 to `maxCharacters` characters, such as a name.
[[nodiscard]] bool isOneLine(std::string_view bytes, std::size_t maxCharacters);

/// `text` as one CSV cell, in quotes if it needs them. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front.
[[nodiscard]] std::string csvCell(std::string_view text);
/// Adds a byte order mark, unless the text is all ASCII. Without the mark, Excel reads UTF-8 as Windows-1252.
[[nodiscard]] std::string markedForSpreadsheets(std::string csv);

[[nodiscard]] std::string sha256Of(std::string_view bytes);
[[nodiscard]] std::string toBase64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

[[nodiscard]] std::string percentEncoded(std::string_view bytes);
/// A '%' stays as it is unless two hexadecimal digits follow it.
[[nodiscard]] std::string percentDecoded(std::string_view text);

} // namespace minikafka
