// Between bytes and text: UTF-8, UTF-16, base64 and the percent escapes of a URL.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace minikafka {

/// The "byte order mark" that Windows editors put at the start of a UTF-8 file.
inline constexpr std::string_view utf8Bom = "\xEF\xBB\xBF";

[[nodiscard]] bool isUtf8(std::string_view bytes);
/// With U+FFFD in place of each byte that is not UTF-8, for showing to people.
[[nodiscard]] std::string asUtf8(std::string_view bytes);
/// Whether a person could read it. An integer's eight bytes are often valid UTF-8, but they are control characters.
[[nodiscard]] bool isReadable(std::string_view bytes);
/// A key or a value for a cell or a list, shortened to about `maxBytes`. What is not readable is shown as the number
/// that Kafka's serializers would write so, as in "int64 42", or else as "0x00ff07".
[[nodiscard]] std::string labelOfBytes(std::string_view bytes, std::size_t maxBytes);
void appendUtf8(std::string& out, char32_t character);

/// Judges by a byte order mark, or else by the zero byte that UTF-16 pairs with a first ASCII character.
[[nodiscard]] bool looksLikeUtf16(std::string_view bytes);
/// Text as some editor or shell saved it, made plain: UTF-16 becomes UTF-8, and a byte order mark is dropped.
/// Broken UTF-16 comes back as it was.
[[nodiscard]] std::string decodeSavedText(std::string_view bytes);

/// With a byte order mark if it is not all ASCII. Without one, Excel reads UTF-8 as Windows-1252.
[[nodiscard]] std::string markedForSpreadsheets(std::string csv);

[[nodiscard]] std::string sha256Of(std::string_view bytes);
[[nodiscard]] std::string toBase64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

[[nodiscard]] std::string percentEncoded(std::string_view bytes);
/// A '%' that two hexadecimal digits do not follow stands for itself.
[[nodiscard]] std::string percentDecoded(std::string_view text);

} // namespace minikafka
