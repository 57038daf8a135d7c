// ConsumerGroupHeartbeat: the one request of a member with group.protocol=consumer. It joins, stays, takes its
// partitions and leaves with it. group/consumer_group.h has the rules.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {
namespace {

Fault checkFields(const ConsumerGroupHeartbeat::Request& request, int version)
{
    const auto invalid = [](std::string why) { return Fault{Code::InvalidRequest, std::move(why)}; };
    const bool joins = request.memberEpoch == group::joiningEpoch;
    if (request.memberId.empty() && (version > 0 || !joins))
        return invalid("A member needs an id.");
    if (request.instanceId == "" || request.memberEpoch < (request.instanceId ? group::awayEpoch : group::leavingEpoch))
        return invalid("The epoch is -1 or more. Only a member with a group.instance.id may send -2.");
    if (joins
        && (request.rebalanceTimeoutMs < 0 || !request.owned || !request.owned->empty()
            || (!request.topics && !request.topicPattern)))
        return invalid("A member that joins sends its rebalance timeout and its topics, and owns no partition.");

    std::size_t bytes = 0;
    for (const std::string& topic : request.topics.value_or(std::vector<Text>()))
        bytes += topic.size();
    return bytes > maxSubscriptionBytes
               ? invalid(concat("The limit is ", byteSize(maxSubscriptionBytes), " of topic names."))
               : Fault{};
}

group::ConsumerHeartbeat heartbeatOf(const Exchange& exchange, const ConsumerGroupHeartbeat::Request& request)
{
    group::ConsumerHeartbeat heartbeat{.identity
                                       = {request.memberId, request.memberEpoch, request.instanceId.value_or("")},
                                       .client = clientInfoOf(exchange),
                                       .topics = request.topics,
                                       .pattern = request.topicPattern};
    if (request.rebalanceTimeoutMs >= 0)
        heartbeat.rebalanceTimeout = Milliseconds(request.rebalanceTimeoutMs);
    for (const auto assignor : {group::RemoteAssignor::Uniform, group::RemoteAssignor::Range}) {
        if (request.assignor == nameOf(assignor))
            heartbeat.assignor = assignor;
    }
    if (request.owned)
        heartbeat.owned = partitionsIn(*request.owned);
    return heartbeat;
}

} // namespace

void handle(const ExchangePtr& exchange, const ConsumerGroupHeartbeat::Request& request)
{
    const group::ConsumerHeartbeat heartbeat = heartbeatOf(*exchange, request);
    Fault fault = checkFields(request, exchange->version);
    if (!fault && request.assignor && !heartbeat.assignor)
        fault = {Code::UnsupportedAssignor, "group.remote.assignor is uniform or range."};
    if (!fault)
        fault = (request.memberEpoch == group::joiningEpoch ? checkJoins : checkActsAs)(*exchange, request.group,
                                                                                        heartbeat.identity);
    const auto answer = fault ? group::ConsumerHeartbeatResponse{fault.code, fault.why}
                              : exchange->broker.consumerHeartbeat(request.group, heartbeat);

    fault = {answer.error, answer.message};
    ConsumerGroupHeartbeat::Response response{0, exchange->report(fault), fault.message()};
    if (!fault) {
        response.memberId = answer.identity.memberId;
        response.memberEpoch = answer.identity.generation;
        if (request.memberEpoch >= 0)
            response.heartbeatIntervalMs = static_cast<std::int32_t>(group::Rules::consumerHeartbeatInterval.count());
    }
    if (answer.assignment) {
        auto& topics = (response.assignment = ConsumerGroupHeartbeat::Share{})->topics;
        for (const TopicPartition& it : *answer.assignment)
            entriesFor(it.topic, topics, exchange->idOfTopic(it.topic)).push_back(it.partition);
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
