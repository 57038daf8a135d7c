#include "core/adapters/transfer/json_records.h"

#include "core/kafka/api/limits.h"
#include "core/kafka/record/record_json.h"

#include <set>

namespace minikafka::transfer {
namespace {

bool isKcatField(std::string_view name)
{
    constexpr std::array names{"topic",           "partition", "offset",       "tstype",  "ts",
                               "broker",          "headers",   "key",          "payload", "key_schema_id",
                               "value_schema_id", "key_error", "payload_error"};
    return std::ranges::count(names, name) > 0;
}

Result<Payload> kcatPayload(const JsonObject& object, std::int64_t line)
{
    if (object["key_error"] || object["payload_error"])
        return badRow(line, "kcat could not decode this record, so its bytes are not in the file.");
    // kcat prints bytes as a string, and what it has decoded itself, such as Avro, as JSON.
    Payload payload{bytesOf(object["key"]), bytesOf(object["payload"])};
    const auto headers = object["headers"];
    if (!isGiven(headers))
        return payload;
    auto refusal = badRow(line, R"(Its headers should look like ["name","value"].)");
    const bool isList = headers->type() == json::Type::Array; // In a list, each name is followed by its value.
    if (!isList && headers->type() != json::Type::Object)
        return refusal;
    for (json::Members members(*headers); const auto name = members.next();) {
        const auto value = isList ? members.next() : name;
        if (!value || name->name.type() != json::Type::String
            || payload.headers.size() == std::size_t(limits::maxBatchRecords))
            return refusal;
        payload.headers.push_back({name->name.string(), bytesOf(value->value)});
    }
    return payload;
}

Result<Payload> ownPayload(const JsonObject& object, std::int64_t line)
{
    PayloadFields fields{object["key"], object["key_encoding"], object["value"], object["value_encoding"],
                         object["headers"]};
    const std::string numberedKey
        = fields.key && fields.key->type() == json::Type::Number ? json::quote(fields.key->text()) : "";
    if (!numberedKey.empty())
        fields.key = json::Value(numberedKey);
    auto payload = payloadFrom(fields);
    return payload ? Result<Payload>(std::move(*payload)) : badRow(line, "Its ", payload.error().front().message, ".");
}

} // namespace

NullableBytes bytesOf(const std::optional<json::Value>& member)
{
    if (!isGiven(member))
        return std::nullopt;
    return member->type() == json::Type::String ? member->string() : json::compact(member->text());
}

JsonObject::JsonObject(json::Value value)
{
    if (value.type() != json::Type::Object)
        return;
    json::Members members(value);
    for (auto member = members.next(); member && m_members.size() < maxColumns; member = members.next())
        m_members.emplace_back(member->name.string(), member->value);
}

std::optional<json::Value> JsonObject::operator[](std::string_view name) const
{
    std::optional<json::Value> found;
    for (const auto& [known, value] : m_members) {
        if (known == name || (!found && equalsIgnoringCase(known, name)))
            found = value;
    }
    return found;
}

std::vector<std::string> JsonObject::names() const
{
    std::vector<std::string> all;
    std::ranges::transform(m_members, std::back_inserter(all), [](const auto& it) { return it.first; });
    return all;
}

JsonKind kindOfRow(const JsonObject& object)
{
    std::set<std::string> names;
    for (const std::string& name : object.names()) {
        if (!names.insert(lowerCased(name)).second)
            return JsonKind::Value; // Two names differ only in case, and a record would lose one of them.
    }
    const auto has = [&](const char* name) { return names.contains(name); };
    const auto offset = object["offset"];
    if (offset && !(toInteger(offset->text()) >= 0))
        return JsonKind::Value;
    if (has("topic") && has("partition") && has("offset") && has("key") && has("payload")
        && std::ranges::all_of(names, isKcatField))
        return JsonKind::KcatEnvelope;

    const auto isOurs
        = [](const std::string& it) { return isRecordField(it) || it == "partition" || it == "partitions"; };
    // A record gets a new offset, and loses "producer" and "partitions". That is safe only for a line from an export or
    // from a log.
    const bool isWholeLine = has("offset") && has("ts_ms") && has("key");
    if (!has("value") || !std::ranges::all_of(names, isOurs)
        || (!isWholeLine && (has("producer") || has("partitions"))))
        return JsonKind::Value;
    return !offset || isWholeLine ? JsonKind::Record : has("key") ? JsonKind::MaybeRecord : JsonKind::Value;
}

Result<Row> recordIn(const JsonObject& object, JsonKind kind, std::int64_t line)
{
    const bool isKcat = kind == JsonKind::KcatEnvelope;
    auto payload = isKcat ? kcatPayload(object, line) : ownPayload(object, line);
    if (!payload)
        return fail(payload.error());

    Result<void> valid;
    const auto number = [&](const char* name, std::int64_t lowest, std::int64_t highest) {
        const auto member = object[name];
        const auto found = isGiven(member) ? json::wholeNumber(*member) : std::nullopt;
        if (isGiven(member) && (found < lowest || found > highest))
            valid = badRow(line, "Its ", name, " cannot be ", shortened(member->text(), 30),
                           ". To store each row as it is, say --whole.");
        return valid ? found : std::nullopt;
    };
    const auto partition = number("partition", anyPartition, limits::maxPartitionsInTopic - 1);
    Row row{line, std::move(*payload), number(isKcat ? "ts" : "ts_ms", noTimestamp, INT64_MAX),
            partition >= 0 ? partition : std::nullopt,
            static_cast<int>(number("partitions", 1, limits::maxPartitionsInTopic).value_or(1))};
    return valid ? Result<Row>(std::move(row)) : fail(valid.error());
}

} // namespace minikafka::transfer
