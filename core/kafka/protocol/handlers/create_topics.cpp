// CreateTopics. A topic that a Kafka client creates always has the segments format.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault create(Broker& broker, const CreateTopics::Topic& topic, bool onlyValidates)
{
    if (findTopic(broker, topic.name))
        return {Code::TopicAlreadyExists, concat("Topic '", topic.name, "' exists already.")};
    if (Fault fault = faultOf(checkTopicName(topic.name), Code::InvalidTopic))
        return fault;
    if (!topic.placements.empty())
        return {Code::InvalidReplicaAssignment, "Mini Kafka places replicas itself. Give their number instead."};
    const int partitions = topic.partitions == -1 ? 1 : topic.partitions;
    const int replicas = topic.replicas == -1 ? 1 : topic.replicas;
    if (replicas < 1 || replicas > maxBrokers)
        return {Code::InvalidReplicationFactor, concat("A partition has 1 to ", maxBrokers, " replicas.")};
    if (partitions < 1 || partitions > limits::maxPartitionsInTopic)
        return {Code::InvalidPartitions,
                concat("A topic has 1 to ", counted(limits::maxPartitionsInTopic, "partition"), ".")};

    const auto ifSeveral = [](int count) { return count > 1 ? std::optional(count) : std::nullopt; };
    TopicOptions options{TopicFormat::Segments, {}, ifSeveral(partitions), ifSeveral(replicas)};
    for (const auto& [name, value] : topic.settings) {
        if (Fault fault = faultOf(addSetting(options.settings, name, value.value_or("")), Code::InvalidConfig))
            return fault;
    }
    if (Fault fault = faultOf(withChanges({}, options.settings), Code::InvalidConfig); fault || onlyValidates)
        return fault;
    const auto made = answerOf<void>([&](auto reply) { broker.createTopic(kafkaCaller, topic.name, options, reply); });
    return faultOf(made, options.settings.contains("min.insync.replicas") ? Code::InvalidConfig : Code::InvalidTopic);
}

} // namespace

void handle(const ExchangePtr& exchange, const CreateTopics::Request& request)
{
    CreateTopics::Response response;
    for (const CreateTopics::Topic& topic : request.topics) {
        const Fault fault = create(exchange->broker, topic, request.onlyValidates);
        response.topics.push_back({topic.name, exchange->report(fault, topic.name), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
