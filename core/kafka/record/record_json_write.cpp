#include "core/kafka/record/record_json.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka {
namespace {

/// Appends a field that holds `bytes`: as a JSON string if they are UTF-8, otherwise as base64.
void appendTextField(std::string& out, std::string_view name, const NullableBytes& bytes)
{
    append(out, "\"", name, "\":");
    if (!bytes)
        out += "null";
    else if (isUtf8(*bytes))
        json::appendQuoted(out, *bytes);
    else
        append(out, "\"", toBase64(*bytes), "\",\"", name, R"(_encoding":"base64")");
}

void appendValueAndHeaders(std::string& out, const Payload& payload)
{
    const ValueKind kind = kindOf(payload.value);
    if (payload.value && kind == ValueKind::Json)
        append(out, R"("value":)", *payload.value);
    else
        appendTextField(out, "value", payload.value);
    if (kind == ValueKind::Text)
        out += R"(,"value_encoding":"text")";

    for (const Header& header : payload.headers) {
        out += &header == payload.headers.data() ? R"(,"headers":[{"key":)" : R"(,{"key":)";
        json::appendQuoted(out, header.key);
        out += ',';
        appendTextField(out, "value", header.value);
        out += &header == &payload.headers.back() ? "}]" : "}";
    }
}

} // namespace

ValueKind kindOf(const NullableBytes& value)
{
    if (!value)
        return ValueKind::Null;
    // Spaced JSON and "null" count as text. As JSON they would be read back changed: compact, or as a null value.
    if (!json::findError(*value) && json::isCompact(*value) && *value != "null")
        return ValueKind::Json;
    return isUtf8(*value) ? ValueKind::Text : ValueKind::Binary;
}

void appendRecordJson(std::string& out, Offset offset, TimestampMs timestamp, const Payload& payload)
{
    append(out, R"({"offset":)", offset, R"(,"ts_ms":)", timestamp, ",");
    appendTextField(out, "key", payload.key);
    out += ',';
    appendValueAndHeaders(out, payload);
    out += '}';
}

std::string payloadJson(const Payload& payload)
{
    std::string out = "{";
    if (payload.key) {
        appendTextField(out, "key", payload.key);
        out += ',';
    }
    appendValueAndHeaders(out, payload);
    out += '}';
    return out;
}

} // namespace minikafka
