// CreatePartitions: adds partitions to a topic. Partitions can never be removed.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault grow(Broker& broker, const CreatePartitions::Topic& wanted, bool validateOnly)
{
    const auto topic = findTopic(broker, wanted.name);
    if (!topic)
        return faultOf(topic);
    if (wanted.count <= std::ssize(topic->partitions) || wanted.count > limits::maxPartitionsInTopic)
        return {Code::InvalidPartitions,
                concat("It has ", counted(std::ssize(topic->partitions), "partition"),
                       ", and can only get more, up to ", withCommas(limits::maxPartitionsInTopic), ".")};

    TopicOptions grown{.partitions = wanted.count};
    for (const auto& [brokers] : wanted.assignments.value_or(std::vector<CreatePartitions::Replicas>())) {
        if (Fault fault = faultOf(broker.reassignments().checkBrokers(brokers), Code::InvalidReplicaAssignment))
            return fault;
        if (std::ssize(brokers) != topic->replicaCount()
            || std::ssize(*wanted.assignments) != wanted.count - std::ssize(topic->partitions))
            return {Code::InvalidReplicaAssignment,
                    concat("Name ", counted(topic->replicaCount(), "broker"), " for each new partition.")};
        grown.assignments.push_back(brokers);
    }
    if (validateOnly && topic->isSegmented())
        return {};
    const auto send = [&](auto reply) { broker.alterTopic(kafkaCaller, wanted.name, grown, reply); };
    return faultOf(answerOf<void>(send), Code::InvalidPartitions);
}

} // namespace

void handle(const ExchangePtr& exchange, const CreatePartitions::Request& request)
{
    CreatePartitions::Response response;
    for (const CreatePartitions::Topic& topic : request.topics) {
        const Fault denied = exchange->checkManages(Code::TopicAuthorizationFailed);
        const Fault fault = denied ? denied : grow(exchange->broker, topic, request.validateOnly);
        response.topics.push_back({topic.name, exchange->report(fault, topic.name), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
