#include "core/adapters/http/route.h"
#include "core/kafka/client/producer.h"
#include "core/kafka/record/record_json.h"

namespace minikafka::http {
namespace {

/// Reads `acks` and `timeout_ms` from the query or the body.
void readAcks(Fields& fields, ProducerRecords& request)
{
    const auto member = fields.member("acks");
    const auto typed = !member                                ? fields.typed("acks")
                       : member->type() == json::Type::Null   ? std::nullopt
                       : member->type() == json::Type::String ? std::optional(member->string())
                                                              : std::optional(std::string(member->text()));
    if (typed && !findAcks(*typed))
        fields.complain("acks", "enum", R"(acks must be 0, 1 or "all")");
    request.acks = typed ? findAcks(*typed).value_or(Acks::All) : request.acks;
    if (const auto timeout = fields.integer("timeout_ms", {0, limits::maxWait.count()}))
        request.timeout = Milliseconds(*timeout);
}

ProducerRecords requestOf(Exchange& exchange, std::optional<Fields>& body)
{
    ProducerRecords request{exchange.where(body ? &*body : nullptr), {}};
    request.clientId = exchange.clientId();
    readAcks(exchange.query, request);
    if (body)
        readAcks(*body, request);
    return request;
}

std::optional<Payload> checkedPayload(Fields& fields, const PayloadFields& given)
{
    auto payload = payloadFrom(given);
    if (payload)
        return std::move(*payload);
    for (const FieldProblem& problem : payload.error()) {
        if (problem.type == "missing")
            fields.require(problem.field);
        else
            fields.complain(problem.field, problem.type, problem.message);
    }
    return std::nullopt;
}

std::optional<Payload> payloadOfObject(Fields& fields)
{
    return checkedPayload(fields, {fields.member("key"), fields.member("key_encoding"), fields.member("value"),
                                   fields.member("value_encoding"), fields.member("headers")});
}

/// Reads a record from `?key=k&value=v`. This form is for shells in which JSON is hard to quote.
std::optional<Payload> payloadOfQuery(Fields& query)
{
    // Turn each field into the JSON that a body would have held, so that the same rules apply to both.
    constexpr std::array<std::string_view, 4> names{"key", "key_encoding", "value", "value_encoding"};
    std::array<std::string, names.size()> texts;
    std::array<std::optional<json::Value>, names.size()> values;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto typed = query.typed(names.at(i));
        if (!typed)
            continue;
        if (!isUtf8(*typed)) {
            query.complain(names.at(i), "string_unicode",
                           concat(names.at(i), " is not UTF-8. Percent-encode it, as in caf%C3%A9"));
            return std::nullopt;
        }
        texts.at(i) = json::quote(*typed);
        if (names.at(i) == "value" && !query.has("value_encoding")) {
            const auto value = valueFromTyped(*typed);
            if (!value) {
                query.complain("value", "json_invalid", value.error().message);
                return std::nullopt;
            }
            texts.at(i) = value->value_or("null");
        }
        values.at(i) = json::Value(texts.at(i));
    }
    return checkedPayload(query, {values[0], values[1], values[2], values[3], std::nullopt});
}

void checkQuery(Exchange& exchange)
{
    exchange.query.refuse("headers", "can be given only in a JSON body");
    if (!exchange.hasBody())
        return;
    for (const std::string_view name : {"key", "value"})
        exchange.query.refuse(name, "is in the query, but there is a body too. Put the whole record in one of them");
}

void produce(Exchange& exchange)
{
    checkQuery(exchange);
    const bool inQuery = !exchange.hasBody() && (exchange.query.has("value") || exchange.query.has("key"));
    auto body = inQuery ? std::nullopt : exchange.body("?key=k1&value=7");
    std::optional<Payload> payload;
    if (body || inQuery)
        payload = body ? payloadOfObject(*body) : payloadOfQuery(exchange.query);
    ProducerRecords request = requestOf(exchange, body);
    if (exchange.refuseIfProblems() || !payload)
        return;

    request.batch.push_back(std::move(*payload));
    const bool showsOffsets = request.acks != Acks::None;
    auto print = [start = exchange.replyStart(), showsOffsets](const RecordMetadata& stored) {
        std::string out;
        out.reserve(start.size() + static_cast<std::size_t>(contentBytesOf(stored.first.payload)) + 128);
        append(out, start);
        if (!stored.placements.empty())
            append(out, R"(,"partition":)", stored.placements.front().partition);
        if (!showsOffsets) // HTTP must answer something. -1 is what a Kafka client reports.
            return out + R"(,"offset":-1,"record":null})";
        append(out, R"(,"offset":)", stored.first.offset, R"(,"record":)");
        appendRecordJson(out, stored.first.offset, stored.first.timestamp, stored.first.payload);
        out += '}';
        return out;
    };
    produceRecords(exchange.cluster, httpCaller, std::move(request),
                   exchange.replyWith<RecordMetadata>(std::move(print)));
}

void produceBatch(Exchange& exchange)
{
    checkQuery(exchange);
    constexpr std::size_t levelsAroundValue = 3;
    auto body = exchange.body(R"({"records":[{"key":"k1","value":7},{"value":8}]})", levelsAroundValue);
    ProducerRecords request = requestOf(exchange, body);
    const auto records = body ? body->member("records") : std::nullopt;
    if (body) {
        body->require("records");
        body->refuse("headers", "belong to each record, not to the batch");
        if (records && records->type() != json::Type::Array)
            body->complain("records", "list_type", "records must be a list");
    }
    if (exchange.refuseIfProblems() || !records)
        return;

    json::Members elements(*records);
    for (std::int64_t index = 0; const auto element = elements.next(); ++index) {
        if (index == limits::maxBatchRecords)
            return exchange.respond(errorResponse(
                413, concat("The limit is ", counted(limits::maxBatchRecords, "record"), " in one request.")));
        std::string location = concat(R"("body","records",)", index);
        if (element->value.type() != json::Type::Object) {
            exchange.problems.add("model_attributes_type", location, R"(A record looks like {"key":"k1","value":7})");
            continue;
        }
        Fields fields = Fields::ofObject(element->value, std::move(location), exchange.problems);
        fields.refuse("acks", "belongs to the batch, not to each record");
        request.partitions.push_back(fields.isGiven("partition") ? exchange.where(&fields).partition : anyPartition);
        if (auto payload = payloadOfObject(fields))
            request.batch.push_back(std::move(*payload));
    }
    if (exchange.refuseIfProblems())
        return;

    const auto print = [start = exchange.replyStart(), count = request.batch.size(),
                        showsOffsets = request.acks != Acks::None](const RecordMetadata& stored) {
        std::string out = start + R"(,"offsets":[)";
        for (std::size_t i = 0; i < count; ++i) {
            const Placement place = stored.placements.empty()
                                        ? Placement{0, stored.first.offset + static_cast<Offset>(i)}
                                        : stored.placements[i];
            append(out, i == 0 ? "" : ",", R"({"partition":)", place.partition, R"(,"offset":)",
                   showsOffsets ? place.offset : -1, "}");
        }
        return out + "]}";
    };
    produceRecords(exchange.cluster, httpCaller, std::move(request), exchange.replyWith<RecordMetadata>(print));
}

} // namespace

std::vector<Route> produceRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "produce"}, produce, Act::Store},
        {"POST", {"topics", "{topic}", "produce-batch"}, produceBatch, Act::Store},
    };
}

} // namespace minikafka::http
