// The /brokers routes: list the brokers, cause faults in them, and move leaders and replicas between them.
#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

std::string brokerJson(const BrokerInfo& broker)
{
    return concat(R"({"broker":)", broker.id, R"(,"status":")", stateOf(broker), R"(","delay_ms":)",
                  broker.delay.count(), "}");
}

std::string clusterJson(Cluster& cluster)
{
    const auto [brokers, settings] = cluster.describeBrokers();
    const std::string start = R"({"brokers":)" + listJson(brokers, brokerJson);
    // A real cluster has no settings to show, and lists only the brokers that it believes are running.
    if (!cluster.faults())
        return start + "}";
    return concat(start, R"(,"pace_ms":)", settings.pace.count(), R"(,"replica.lag.time.max.ms":)",
                  settings.maxLag.count(), R"(,"num.partitions":)", settings.numPartitions, "}");
}

/// Reads a duration in milliseconds from the body, or from the query if the body does not have it.
std::optional<Milliseconds> timeIn(Exchange& exchange, std::optional<Fields>& body, std::string_view name,
                                   Milliseconds lowest, Milliseconds highest)
{
    const auto given
        = (body && body->has(name) ? *body : exchange.query).integer(name, {lowest.count(), highest.count()});
    return given ? std::optional(Milliseconds(*given)) : std::nullopt;
}

void configureBrokers(Exchange& exchange)
{
    using Limits = BrokerSettings;
    auto body = exchange.hasBody() ? exchange.body(R"({"pace_ms":0})") : std::nullopt;
    const auto pace = timeIn(exchange, body, "pace_ms", {}, Limits::slowestPace);
    const auto lag = timeIn(exchange, body, "replica.lag.time.max.ms", Limits::shortestLag, Limits::longestLag);
    const auto partitions = (body && body->has("num.partitions") ? *body : exchange.query)
                                .integer("num.partitions", {1, limits::maxPartitionsInTopic});
    if (!pace && !lag && !partitions && exchange.problems.isEmpty())
        (body ? *body : exchange.query).require("pace_ms");
    Cluster& cluster = exchange.cluster;
    if (exchange.refuseIfProblems() || exchange.refuseUnless(cluster.faults()))
        return;

    const BrokerSettings before = cluster.describeBrokers().settings;
    cluster.faults()->configureBrokers(httpCaller,
                                       {pace.value_or(before.pace), lag.value_or(before.maxLag),
                                        static_cast<int>(partitions.value_or(before.numPartitions))},
                                       exchange.replyWith<void>([&cluster] { return clusterJson(cluster); }));
}

void actOnBroker(Exchange& exchange)
{
    const auto id = toInteger(exchange.topic);
    if (id < 1 || id > maxBrokers)
        return exchange.respond(errorResponse(
            404, concat("A broker is named by its number, from 1 to ", maxBrokers, ". GET /brokers lists them.")));
    const auto act
        = static_cast<BrokerAct>(std::ranges::find(brokerActNames, exchange.action) - brokerActNames.begin());
    auto body = act == BrokerAct::Slow && exchange.hasBody() ? exchange.body(R"({"delay_ms":3000})") : std::nullopt;
    const auto delay = timeIn(exchange, body, "delay_ms", {}, BrokerInfo::longestDelay);
    if (act != BrokerAct::Slow)
        exchange.query.refuse("delay_ms", "belongs to /slow");
    if (exchange.refuseIfProblems() || exchange.refuseUnless(exchange.cluster.faults()))
        return;
    exchange.cluster.faults()->actOnBroker(httpCaller, static_cast<int>(*id), act,
                                           delay.value_or(BrokerInfo::usualDelay),
                                           exchange.replyWith<BrokerInfo>(&brokerJson));
}

void electPreferredLeaders(Exchange& exchange)
{
    exchange.query.refuse("partition", "is not supported here: each partition's leader is moved if it can be");
    if (exchange.refuseIfProblems() || exchange.refuseUnless(exchange.cluster.partitionAdmin()))
        return;
    const bool isForAll = exchange.action.empty();
    const auto print = [start = isForAll ? "{" : exchange.replyStart() + ","](std::int64_t moved) {
        return concat(start, R"("moved":)", moved, "}");
    };
    exchange.cluster.partitionAdmin()->electPreferredLeaders(httpCaller, isForAll ? "" : exchange.topic,
                                                             exchange.replyWith<std::int64_t>(print));
}

/// Answers with the partition's replicas, as they are once the move has begun or is cancelled.
void sendReassignment(Exchange& exchange, const TopicPartition& where, const Assignment& brokers)
{
    Cluster& cluster = exchange.cluster;
    if (exchange.refuseIfProblems() || exchange.refuseUnless(cluster.partitionAdmin()))
        return;
    const auto print = [&cluster, where, start = exchange.replyStart()] {
        const auto topic = answerOf<TopicInfo>([&](auto reply) { cluster.describeTopic(where.topic, reply); });
        const PartitionInfo it
            = topic ? topic->partitions.at(static_cast<std::size_t>(std::max(where.partition, 0))) : PartitionInfo{};
        return concat(start, R"(,"partition":)", it.partition, R"(,"replicas":)", idsJson(it.replicas), moveJson(it),
                      "}");
    };
    cluster.partitionAdmin()->reassign(httpCaller, where, brokers, exchange.replyWith<void>(print));
}

void reassign(Exchange& exchange)
{
    auto body = exchange.hasBody() ? exchange.body(R"({"brokers":[2,3,4]})") : std::nullopt;
    Fields& fields = body && !exchange.query.has("brokers") ? *body : exchange.query;
    fields.require("brokers");
    const auto list = fields.member("brokers");
    const auto typed
        = list && list->type() != json::Type::String ? std::string(list->text()) : fields.string("brokers");
    const auto brokers = parseAssignment(typed.value_or("1"));
    if (!brokers)
        fields.complain("brokers", "value_error", brokers.error().message);
    sendReassignment(exchange, exchange.where(body ? &*body : nullptr), brokers.value_or(Assignment{}));
}

} // namespace

std::vector<Route> brokerRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "elect-preferred"}, electPreferredLeaders},
        {"POST", {"topics", "{topic}", "reassign"}, reassign},
        {"DELETE", {"topics", "{topic}", "reassign"}, [](Exchange& it) { sendReassignment(it, it.where(), {}); }},
        {"GET", {"brokers"}, [](Exchange& it) { it.respond({200, clusterJson(it.cluster)}); }, Act::Look},
        {"PATCH", {"brokers"}, configureBrokers},
        {"POST", {"brokers", "elect-preferred"}, electPreferredLeaders},
        {"POST", {"brokers", "{id}", "stop"}, actOnBroker},
        {"POST", {"brokers", "{id}", "start"}, actOnBroker},
        {"POST", {"brokers", "{id}", "pause"}, actOnBroker},
        {"POST", {"brokers", "{id}", "resume"}, actOnBroker},
        {"POST", {"brokers", "{id}", "slow"}, actOnBroker},
    };
}

} // namespace minikafka::http
