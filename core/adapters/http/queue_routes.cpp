// The routes with which curl or a phone works in a share group: acquire a record, and say what became of it.
//
// A worker over HTTP is only a name. It sends no heartbeats, and may get a record of any partition.
#include "core/adapters/http/route.h"
#include "core/kafka/record/record_json.h"

namespace minikafka::http {
namespace {

/// A guest's names are its own, so nobody can answer for the records of a classmate.
ShareWorker workerIn(const Exchange& exchange, Fields& fields)
{
    constexpr std::size_t longest = 160;
    fields.require("worker");
    const auto typed = fields.string("worker");
    const std::string name(trimmed(typed.value_or("")));
    if (typed && (name.empty() || name.size() > longest))
        fields.complain("worker", "string_length", concat("worker must be a name of 1 to ", longest, " bytes"));
    const Guest* guest = exchange.request.guest;
    const int user = guest ? guest->info.id : 0;
    const bool namesGuest = guest && !guest->info.name.empty() && guest->info.name != name;
    return {concat("http ", user, " ", name),
            {namesGuest ? concat(guest->info.name, ": ", name) : name, true, {}, user}};
}

/// The body if there is one, and else the query.
std::optional<Fields> fieldsOf(Exchange& exchange, std::string_view example, const std::vector<std::string>& known)
{
    auto fields = exchange.hasBody() || exchange.query.all().empty() ? exchange.body(example) : exchange.query;
    for (const Fields::Field& field : fields ? fields->all() : std::vector<Fields::Field>()) {
        if (std::ranges::count(known, lowerCased(field.name)) == 0 && field.name != "topic_id" && field.name != "code")
            fields->refuse(shortened(field.name, 60), "is no field of this request." + didYouMean(field.name, known));
    }
    return fields;
}

std::string queueStart(const Exchange& exchange)
{
    return concat(exchange.replyStart(), R"(,"group":)", json::quote(asUtf8(exchange.group)));
}

Refusal refusalOfWorker(const Exchange& exchange, const ShareProtocol& shares, const ShareWorker& worker)
{
    const Guest* guest = exchange.request.guest;
    const bool isNew = guest && !shares.hasMember(exchange.group, worker.memberId);
    const Refusal refusal
        = isNew ? exchange.request.guests->mayAddMember(*guest, std::ssize(shares.membersOf(guest->info.id)))
                : std::nullopt;
    return refusal ? refusal : refusalOfGroup(exchange, exchange.group, Act::Write);
}

Response responseOf(const std::string& start, const std::vector<Acquired>& all)
{
    std::string messages;
    for (const Acquired& acquired : all) {
        for (const AcquiredRecord& record : acquired.records()) {
            messages += messages.empty() ? "" : ",";
            appendRecordJson(messages, record.offset, record.timestamp, record.payload);
            messages.pop_back(); // The closing brace.
            append(messages, R"(,"partition":)", acquired.where.partition, R"(,"delivery_count":)",
                   record.deliveryCount, "}");
        }
    }
    // A partition that is offline does not keep a worker from the others. But "nothing" would hide it.
    if (messages.empty() && !all.empty() && all.front().error)
        return errorResponse(*all.front().error);
    return {200, concat(start, R"(,"messages":[)", messages, "]}")};
}

void acquireRecords(Exchange& exchange)
{
    ShareProtocol* shares = exchange.cluster.shareProtocol();
    if (exchange.refuseUnless(shares))
        return;
    AcquireRequest request{exchange.group, {}, {}};
    if (auto fields = fieldsOf(exchange, R"({"worker":"ada"})", {"worker", "limit"})) {
        request.worker = workerIn(exchange, *fields);
        request.maxRecords = fields->integer("limit", {1, 100}).value_or(1);
    }
    if (exchange.refuseIfProblems() || exchange.refuse(refusalOfWorker(exchange, *shares, request.worker)))
        return;

    const auto acquired = shares->open(Origin::Http, exchange.group, exchange.topic).then([&] {
        for (int partition = 0; partition < exchange.cluster.partitionCount(exchange.topic); ++partition)
            request.partitions.push_back({exchange.topic, partition});
        return shares->acquire(Origin::Http, request);
    });
    if (!acquired)
        return exchange.respond(errorResponse(acquired.error()));
    exchange.respond(responseOf(
        concat(queueStart(exchange), R"(,"lock_ms":)", shares->configOf(exchange.group).lockDuration.count()),
        *acquired));
}

AcknowledgeType typeIn(Fields& fields)
{
    fields.require("type");
    const auto typed = fields.string("type");
    for (const auto type :
         {AcknowledgeType::Accept, AcknowledgeType::Release, AcknowledgeType::Reject, AcknowledgeType::Renew}) {
        if (equalsIgnoringCase(trimmed(typed.value_or("")), nameOf(type)))
            return type;
    }
    if (typed)
        fields.complain("type", "enum", R"(type must be "accept", "release", "reject" or "renew")");
    return AcknowledgeType::Release;
}

void acknowledgeRecord(Exchange& exchange)
{
    ShareProtocol* shares = exchange.cluster.shareProtocol();
    if (exchange.refuseUnless(shares))
        return;
    AcknowledgeRequest request{exchange.group, {}, {}, {}};
    if (auto fields = fieldsOf(exchange, R"({"worker":"ada","offset":0,"type":"accept"})",
                               {"worker", "partition", "offset", "type"})) {
        request.memberId = workerIn(exchange, *fields).memberId;
        request.where = exchange.where(exchange.hasBody() ? &*fields : nullptr);
        fields->require("offset");
        const Offset offset = fields->integer("offset", {0, INT64_MAX - 1}).value_or(0);
        request.acknowledgements = {{{offset, offset + 1}, typeIn(*fields)}};
    }
    if (exchange.refuseIfProblems())
        return;

    const auto done = shares->acknowledge(Origin::Http, request);
    const auto& [offsets, type] = request.acknowledgements.front();
    exchange.replyWithText(concat(queueStart(exchange), R"(,"partition":)", std::max(request.where.partition, 0),
                                  R"(,"offset":)", offsets.first, R"(,"type":")", nameOf(type), "\"",
                                  type == AcknowledgeType::Renew
                                      ? concat(R"(,"lock_ms":)", shares->configOf(exchange.group).lockDuration.count())
                                      : "",
                                  "}"))(done);
}

/// Lists each record in flight, as long as `room` lasts. An offset that holds no record is left out.
std::string sharePartitionJson(const SharePartitionInfo& partition, std::int64_t& room)
{
    std::string records;
    std::int64_t count = 0;
    for (const InFlightInfo& run : partition.inFlight) {
        if (run.isGap())
            continue;
        count += run.offsets.size();
        const std::string lock
            = run.state != RecordState::Acquired
                  ? ""
                  : concat(R"(,"worker":)", json::quote(run.holder.client.id), R"(,"lock_ms":)", run.lockLeft.count());
        for (Offset offset = run.offsets.first; offset < run.offsets.end && room > 0; ++offset, --room)
            append(records, records.empty() ? "" : ",", R"({"offset":)", offset, R"(,"state":")", nameOf(run.state),
                   R"(","delivery_count":)", run.deliveryCount, lock, "}");
    }
    return concat(R"({"partition":)", partition.where.partition, R"(,"start_offset":)", partition.startOffset,
                  R"(,"lag":)", numberOrNull(partition.lag), R"(,"in_flight_count":)", count, R"(,"in_flight":[)",
                  records, "]}");
}

/// Answers 404 and returns nothing, if the topic has no such share group.
std::optional<ShareGroupInfo> findQueue(const Exchange& exchange)
{
    if (exchange.refuseUnless(exchange.cluster.shareProtocol()))
        return std::nullopt;
    auto known = exchange.cluster.describeShareGroup(exchange.group, exchange.topic);
    if (known && !known->partitions.empty())
        return known;
    exchange.respond(
        exchange.cluster.partitionCount(exchange.topic) == 0
            ? errorResponse(noSuchTopic(exchange.topic).value())
            : errorResponse(404, concat("Topic ", exchange.topic, " has no share group \"",
                                        shortened(asUtf8(exchange.group), 260), "\". The first acquire creates it.")));
    return std::nullopt;
}

void describeQueue(Exchange& exchange)
{
    constexpr std::int64_t mostListed = 10'000;
    std::int64_t room = exchange.query.integer("limit", {0, mostListed}).value_or(mostListed);
    const auto known = exchange.refuseIfProblems() ? std::nullopt : findQueue(exchange);
    if (!known)
        return;
    exchange.respond(
        {200,
         concat(queueStart(exchange), R"(,"config":)", settingsJson(asChanges(known->config.all)), R"(,"workers":)",
                listJson(known->members, [](const ShareMemberInfo& it) { return json::quote(it.client.id); }),
                R"(,"partitions":)",
                listJson(known->partitions, [&](const SharePartitionInfo& it) { return sharePartitionJson(it, room); }),
                "}")});
}

void configureQueue(Exchange& exchange)
{
    ShareProtocol* shares = exchange.cluster.shareProtocol();
    if (exchange.refuseUnless(shares))
        return;
    SettingChanges changes;
    if (auto fields = fieldsOf(exchange, R"({"config":{"share.delivery.count.limit":3}})", {"config"})) {
        fields->require("config");
        const auto config = fields->member("config");
        const auto read = config ? assignOrFail(changes, settingsFromJson(*config, addShareSetting))
                                 : minikafka::refuse("It must be a JSON object in the body.");
        if (!read && fields->has("config"))
            fields->complain("config", "value_error", read.error().message);
    }
    if (exchange.refuseIfProblems())
        return;
    const auto exists
        = exchange.cluster.partitionCount(exchange.topic) > 0 ? Result<void>{} : noSuchTopic(exchange.topic);
    const auto done = exists.then([&] { return shares->configure(Origin::Http, exchange.group, changes); }).then([&] {
        return shares->open(Origin::Http, exchange.group, exchange.topic);
    });
    exchange.replyWithText(concat(queueStart(exchange), R"(,"config":)",
                                  settingsJson(asChanges(shares->configOf(exchange.group).all)), "}"))(done);
}

void deleteQueue(Exchange& exchange)
{
    if (findQueue(exchange))
        exchange.cluster.deleteGroup({Origin::Http}, exchange.topic, exchange.group,
                                     exchange.replyWithText(queueStart(exchange) + R"(,"status":"deleted"})"));
}

void listQueues(Exchange& exchange)
{
    if (exchange.refuseUnless(exchange.cluster.shareProtocol()))
        return;
    const auto exists
        = exchange.cluster.partitionCount(exchange.topic) > 0 ? Result<void>{} : noSuchTopic(exchange.topic);
    const auto quote = [](const std::string& name) { return json::quote(name); };
    exchange.replyWithText(concat(exchange.replyStart(), R"(,"queues":)",
                                  listJson(exchange.cluster.shareGroupsOn(exchange.topic), quote), "}"))(exists);
}

} // namespace

std::vector<Route> queueRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "queues", "{group}", "acquire"}, acquireRecords, Act::Work},
        {"POST", {"topics", "{topic}", "queues", "{group}", "acknowledge"}, acknowledgeRecord, Act::Work},
        {"GET", {"topics", "{topic}", "queues", "{group}"}, describeQueue, Act::Look},
        {"PATCH", {"topics", "{topic}", "queues", "{group}"}, configureQueue},
        {"DELETE", {"topics", "{topic}", "queues", "{group}"}, deleteQueue},
        {"GET", {"topics", "{topic}", "queues"}, listQueues, Act::Look},
    };
}

} // namespace minikafka::http
