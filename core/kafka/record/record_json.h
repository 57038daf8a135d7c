// The one JSON form of a record, used by log.jsonl and by HTTP alike:
//
//     {"offset":0,"ts_ms":1798171523602,"key":"user-1","value":{"amount":42}}
//
// A key is usually text and a value usually JSON, and then they appear as themselves. Any other bytes get an extra
// field, `key_encoding` or `value_encoding`, so that every record survives the round trip exactly.
// docs/storage.md has the full table.
#pragma once

#include "core/base/io/result.h"
#include "core/base/json/json.h"
#include "core/kafka/record/record.h"

#include <string_view>

namespace minikafka {

/// How a value's bytes are best shown.
enum class ValueKind { Null, Json, Text, Binary };
[[nodiscard]] ValueKind kindOf(const NullableBytes& value);

void appendRecordJson(std::string& out, Offset offset, TimestampMs timestamp, const Payload& payload);
/// As a producer sends it: no offset, no time, and no key if it is null.
[[nodiscard]] std::string payloadJson(const Payload& payload);

/// The value that somebody means by typing `text`: JSON if it parses, else a JSON string. `null` is a null value.
/// Fails only for JSON that nests too deeply.
Result<NullableBytes> valueFromTyped(std::string_view text);

/// The members of an object that describe a payload, not yet checked.
struct PayloadFields {
    std::optional<json::Value> key;
    std::optional<json::Value> keyEncoding;
    std::optional<json::Value> value;
    std::optional<json::Value> valueEncoding;
    std::optional<json::Value> headers;
};

struct FieldProblem {
    std::string field;
    std::string type; ///< A short code, such as "missing" or "string_type".
    std::string message;
};

/// The payload, or everything that is wrong with its fields.
tl::expected<Payload, std::vector<FieldProblem>> payloadFrom(const PayloadFields& fields);

/// Whether a line of log.jsonl may have a member of this name, in any letter case.
[[nodiscard]] bool isRecordField(std::string_view name);
/// Reads one record, however it is spaced. The error's message says what is wrong, as in "it has no offset".
Result<Record> parseRecordJson(std::string_view text);

struct RecordStamp {
    Offset offset;
    TimestampMs timestamp;
};

/// A short cut for the common case: if `text` is a valid record laid out just as we write a simple one, returns its
/// offset and time without copying anything. Such a line can go to an HTTP client as it is.
[[nodiscard]] std::optional<RecordStamp> stampIfTidy(std::string_view text);

/// The number after `{"offset":` at the start of `text`, whatever follows it.
[[nodiscard]] std::optional<Offset> leadingOffset(std::string_view text);

} // namespace minikafka
