// CreatePartitions: adds partitions to a topic. Partitions can never be removed.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault grow(Broker& broker, const CreatePartitions::Topic& wanted, bool onlyValidates)
{
    const auto topic = findTopic(broker, wanted.name);
    if (!topic)
        return faultOf(topic);
    if (wanted.count <= std::ssize(topic->partitions) || wanted.count > limits::maxPartitionsInTopic)
        return {Code::InvalidPartitions,
                concat("It has ", counted(std::ssize(topic->partitions), "partition"),
                       ", and can only get more, up to ", withCommas(limits::maxPartitionsInTopic), ".")};
    if (wanted.placements && !wanted.placements->empty())
        return {Code::InvalidReplicaAssignment, "Mini Kafka places replicas itself."};
    if (onlyValidates && topic->isSegmented())
        return {};
    const TopicOptions grown{.partitions = wanted.count};
    const auto send = [&](auto reply) { broker.alterTopic(kafkaCaller, wanted.name, grown, reply); };
    return faultOf(answerOf<void>(send), Code::InvalidPartitions);
}

} // namespace

void handle(const ExchangePtr& exchange, const CreatePartitions::Request& request)
{
    CreatePartitions::Response response;
    for (const CreatePartitions::Topic& topic : request.topics) {
        const Fault fault = grow(exchange->broker, topic, request.onlyValidates);
        response.topics.push_back({topic.name, exchange->report(fault, topic.name), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
