#include "core/kafka/record/record_json.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

#include <algorithm>

namespace minikafka {
namespace {

using json::Type;
using Problems = std::vector<FieldProblem>;

/// Larger than any real offset, but so far below the 64-bit limit that adding to an offset cannot overflow.
constexpr Offset largestOffset = Offset(1) << 62;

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

/// Appends the members of `payload`, and closes the object.
void appendPayload(std::string& out, const Payload& payload, bool showsNullKey)
{
    if (payload.key || showsNullKey) {
        appendTextField(out, "key", payload.key);
        out += ',';
    }
    const ValueKind kind = kindOf(payload.value);
    if (kind == ValueKind::Json)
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
    out += '}';
}

/// Returns the bytes of a text field. The text is decoded from base64 if the `…_encoding` field says so.
NullableBytes readText(const std::string& name, const std::optional<json::Value>& field,
                       const std::optional<json::Value>& encoding, Problems& problems)
{
    std::string how = "text";
    if (isGiven(encoding))
        how = encoding->type() == Type::String ? lowerCased(encoding->string()) : "";

    if (how != "text" && how != "base64") {
        problems.push_back({name + "_encoding", "literal_error", name + R"(_encoding must be "text" or "base64")"});
    } else if (!isGiven(field)) {
        return std::nullopt;
    } else if (field->type() != Type::String) {
        problems.push_back({name, "string_type", name + " must be a string in double quotes, or null"});
    } else if (auto bytes = how == "text" ? field->string() : fromBase64(field->string())) {
        return bytes;
    } else {
        problems.push_back({name, "base64_decode", name + " is not valid base64"});
    }
    return std::nullopt;
}

/// Stores `member` in `fields` if `name` is a payload field. An exact name wins over a name in another letter case.
void collect(PayloadFields& fields, std::string_view name, json::Value member)
{
    const auto storeIfCalled = [&](std::string_view known, std::optional<json::Value>& field) {
        if (name == known || (!field && equalsIgnoringCase(name, known)))
            field = member;
    };
    storeIfCalled("key", fields.key);
    storeIfCalled("key_encoding", fields.keyEncoding);
    storeIfCalled("value", fields.value);
    storeIfCalled("value_encoding", fields.valueEncoding);
    storeIfCalled("headers", fields.headers);
}

std::optional<std::vector<Header>> readHeaders(json::Value list)
{
    if (list.type() != Type::Array)
        return std::nullopt;
    std::vector<Header> headers;
    for (json::Members elements(list); const auto element = elements.next();) {
        if (element->value.type() != Type::Object)
            return std::nullopt;
        PayloadFields fields;
        for (json::Members members(element->value); const auto member = members.next();)
            collect(fields, member->name.string(), member->value);

        Problems problems;
        auto key = readText("key", fields.key, std::nullopt, problems);
        auto value = readText("value", fields.value, fields.valueEncoding, problems);
        if (!key || !fields.value || !problems.empty())
            return std::nullopt;
        headers.push_back({std::move(*key), std::move(value)});
    }
    return headers;
}

/// Removes `prefix` and the integer after it from the start of `text`, and returns that integer.
std::optional<std::int64_t> takeNumberAfter(std::string_view prefix, std::string_view& text)
{
    if (!text.starts_with(prefix))
        return std::nullopt;
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data() + prefix.size(), text.data() + text.size(), number);
    if (error != std::errc() || number < 0 || number > largestOffset)
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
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
    appendPayload(out, payload, true);
}

std::string payloadJson(const Payload& payload)
{
    std::string out = "{";
    appendPayload(out, payload, false);
    return out;
}

Result<NullableBytes> valueFromTyped(std::string_view text)
{
    if (const auto error = json::findError(text)) {
        if (error->kind == json::SyntaxError::Kind::TooDeep)
            return fail(ErrorCode::TooLarge, "The value is refused: ", json::describe(*error, text), ".");
        return NullableBytes(isUtf8(text) ? json::quote(text) : std::string(text));
    }
    return json::Value(text).type() == Type::Null ? std::nullopt : NullableBytes(json::compact(text));
}

tl::expected<Payload, Problems> payloadFrom(const PayloadFields& fields)
{
    Problems problems;
    Payload payload;
    payload.key = readText("key", fields.key, fields.keyEncoding, problems);

    if (!fields.value)
        problems.push_back({"value", "missing", "value is missing"});
    else if (isGiven(fields.valueEncoding))
        payload.value = readText("value", fields.value, fields.valueEncoding, problems);
    else if (isGiven(fields.value))
        payload.value = json::compact(fields.value->text());

    if (isGiven(fields.headers)) {
        if (auto headers = readHeaders(*fields.headers))
            payload.headers = std::move(*headers);
        else
            problems.push_back(
                {"headers", "list_type", R"(headers must be a list such as [{"key":"source","value":"web"}])"});
    }
    if (!problems.empty())
        return tl::make_unexpected(std::move(problems));
    return payload;
}

bool isRecordField(std::string_view name)
{
    constexpr std::array names{"offset", "ts_ms",          "key",     "key_encoding",
                               "value",  "value_encoding", "headers", "producer"};
    return std::ranges::any_of(names, [&](const char* it) { return equalsIgnoringCase(it, name); });
}

Result<Record> parseRecordJson(std::string_view text)
{
    if (const auto error = json::findError(text); error && !json::isPythonJson(text))
        return refuse(isUtf8(text) ? "it is not JSON: " + json::describe(*error, text) : "it is not UTF-8 text");
    const json::Value object(text);
    if (object.type() != Type::Object)
        return refuse("it is not a JSON object");

    std::optional<Offset> offset;
    TimestampMs timestamp = noTimestamp;
    PayloadFields fields;
    for (json::Members members(object); const auto member = members.next();) {
        const std::string name = member->name.string();
        if (equalsIgnoringCase(name, "offset"))
            offset = json::wholeNumber(member->value);
        else if (equalsIgnoringCase(name, "ts_ms"))
            timestamp = json::wholeNumber(member->value).value_or(noTimestamp);
        else
            collect(fields, name, member->value);
    }
    if (!offset || *offset < 0 || *offset > largestOffset)
        return refuse("it has no usable offset");
    auto payload = payloadFrom(fields);
    if (!payload)
        return refuse("its " + payload.error().front().message);
    return Record{*offset, timestamp, std::move(*payload)};
}

std::optional<RecordStamp> stampIfTidy(std::string_view text)
{
    if (json::findError(text, {.depth = json::maxDepth + 1}))
        return std::nullopt;
    const auto offset = takeNumberAfter(R"({"offset":)", text);
    const auto timestamp = takeNumberAfter(R"(,"ts_ms":)", text);
    constexpr std::string_view keyName = R"(,"key":)";
    constexpr std::string_view valueName = R"(,"value":)";
    if (!offset || !timestamp || !text.starts_with(keyName))
        return std::nullopt;

    text.remove_prefix(keyName.size());
    if (!text.starts_with('"') && !text.starts_with("null"))
        return std::nullopt;
    text.remove_prefix(text.starts_with('"') ? json::stringLength(text) : 4);
    if (!text.starts_with(valueName))
        return std::nullopt;

    text.remove_prefix(valueName.size()); // What is left must be one compact value and the closing brace.
    if (!json::isCompact(text) || json::valueLength(text) + 1 != text.size())
        return std::nullopt;
    return RecordStamp{*offset, *timestamp};
}

std::optional<Offset> leadingOffset(std::string_view text)
{
    return takeNumberAfter(R"({"offset":)", text);
}

} // namespace minikafka
