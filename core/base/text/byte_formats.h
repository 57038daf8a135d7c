// A broker sees a key or a value only as bytes. These are the ways to show them to people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minikafka {

/// Integer and Float are big-endian, as Kafka's serializers write them.
enum class ByteFormat { Automatic, Text, Json, Hex, Integer, Float };
/// In the order of the values.
inline constexpr std::string_view byteFormatNames = "auto|text|json|hex|integer|float";

struct ByteFormats {
    ByteFormat key = ByteFormat::Automatic;
    ByteFormat value = ByteFormat::Automatic;

    bool operator==(const ByteFormats&) const = default;
};

/// A schema registry's serializers write a zero byte, the schema's id as a big-endian int32, and then the data.
struct SchemaFrame {
    std::int32_t schemaId = 0;
    std::string_view data;
};

[[nodiscard]] std::optional<SchemaFrame> schemaFrameOf(std::string_view bytes);

/// An integer has 1, 2, 4 or 8 bytes, and a float has 4 or 8. Returns nothing for another size or another format.
[[nodiscard]] std::optional<std::string> numberText(std::string_view bytes, ByteFormat format);

/// A key or a value for a cell or a list, shortened to about `maxBytes`. Bytes that do not fit `format` are shown as
/// with Automatic. That shows readable text as it is, four or eight other bytes as "int64 42", a schema registry's
/// framing as "schema 7 · 12 B", and the rest as "0x00ff07".
[[nodiscard]] std::string labelOfBytes(std::string_view bytes, std::size_t maxBytes,
                                       ByteFormat format = ByteFormat::Automatic);

} // namespace minikafka
