// ShareGroupHeartbeat: a worker joins, stays and leaves with it, and learns which partitions to ask for records.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {
namespace {

Fault checkSubscription(const ShareGroupHeartbeat::Request& request)
{
    const std::vector<Text> topics = request.subscribed.value_or(std::vector<Text>());
    if (request.memberEpoch < group::leavingEpoch || (request.memberEpoch == group::joiningEpoch && topics.empty()))
        return {Code::InvalidRequest, "The epoch is -1 or more, and a worker that joins sends its topics."};
    // Each heartbeat compares the subscriptions of all members.
    constexpr std::size_t mostTopics = 100;
    const bool isTooLong
        = std::ranges::any_of(topics, [](const Text& it) { return it.size() > limits::maxTopicNameLength; });
    return topics.size() > mostTopics || isTooLong
               ? Fault{Code::InvalidRequest,
                       concat("A worker can subscribe to ", mostTopics, " topics, each with a valid name.")}
               : Fault{};
}

} // namespace

void handle(const ExchangePtr& exchange, const ShareGroupHeartbeat::Request& request)
{
    ShareGroups& groups = *exchange->broker.shareProtocol();
    Fault fault = checkSubscription(request);
    fault = fault ? fault : checkWorksAs(*exchange, request.group, request.memberId);
    const auto answer = fault ? group::ConsumerHeartbeatResponse{fault.code, fault.why}
                              : groups.heartbeat(Origin::Kafka, {request.group,
                                                                 {request.memberId, clientInfoOf(*exchange)},
                                                                 request.memberEpoch,
                                                                 request.subscribed});
    fault = {answer.error, answer.message};

    ShareGroupHeartbeat::Response response{0, exchange->report(fault), fault.message()};
    if (!fault) {
        response.memberId = answer.identity.memberId;
        response.memberEpoch = answer.identity.generation;
        if (request.memberEpoch >= 0)
            response.heartbeatIntervalMs
                = static_cast<std::int32_t>(groups.configOf(request.group).heartbeatInterval.count());
    }
    if (answer.assignment) {
        auto& topics = (response.assignment = ShareGroupHeartbeat::Share{})->topics;
        for (const TopicPartition& it : *answer.assignment)
            entriesFor(it.topic, topics, exchange->idOfTopic(it.topic)).push_back(it.partition);
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
