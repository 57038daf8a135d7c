// The JSON form of a record. Both log.jsonl and the HTTP API use it:
//
//     {"offset":0,"ts_ms":1798171523602,"key":"user-1","value":{"amount":42}}
//
// A key is usually text and a value is usually JSON, and these are written unchanged. Any other bytes get an extra
// field, `key_encoding` or `value_encoding`, so that reading a record gives back exactly the bytes that were written.
// docs/storage.md has the full table.
#pragma once

#include "core/base/io/result.h"
#include "core/base/json/json.h"
#include "core/kafka/record/record.h"

namespace minikafka {

/// How a value's bytes are best shown.
enum class ValueKind { Null, Json, Text, Binary };
[[nodiscard]] ValueKind kindOf(const NullableBytes& value);

void appendRecordJson(std::string& out, Offset offset, TimestampMs timestamp, const Payload& payload);
/// Returns the JSON that a producer sends: with no offset, no timestamp, and no key if the key is null.
[[nodiscard]] std::string payloadJson(const Payload& payload);

/// Turns typed `text` into a record value: JSON if it parses, otherwise a JSON string. `null` gives a null value. Fails
/// only for JSON that is nested too deeply.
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

/// Returns the payload, or a list of all the problems in its fields.
tl::expected<Payload, std::vector<FieldProblem>> payloadFrom(const PayloadFields& fields);

/// Whether a line of log.jsonl may have a member of this name, in any letter case.
[[nodiscard]] bool isRecordField(std::string_view name);
/// Parses one record, with any white space. The error message says what is wrong, such as "it has no usable offset".
Result<Record> parseRecordJson(std::string_view text);

struct RecordStamp {
    Offset offset;
    TimestampMs timestamp;
};

/// A fast path for the common case. If `text` is a valid record with only the four usual fields, formatted exactly as
/// we write it, returns its offset and timestamp without copying. Such a line can go to an HTTP client unchanged.
[[nodiscard]] std::optional<RecordStamp> stampIfTidy(std::string_view text);

/// Returns the number after `{"offset":` at the start of `text`, even if the rest of the line is damaged.
[[nodiscard]] std::optional<Offset> leadingOffset(std::string_view text);

} // namespace minikafka
