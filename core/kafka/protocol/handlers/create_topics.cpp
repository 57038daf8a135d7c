// CreateTopics. A topic that a Kafka client creates always has the segments format.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

/// For a client that chooses the brokers itself.
Fault takeAssignments(const Broker& broker, const CreateTopics::Topic& topic, TopicOptions& options)
{
    if (topic.partitions != -1 || topic.replicas != -1)
        return {Code::InvalidRequest,
                "Give either the brokers of each partition, or the numbers of partitions and replicas."};
    options.assignments.resize(topic.assignments.size());
    for (const auto& [index, brokers] : topic.assignments) {
        if (index < 0 || index >= std::ssize(topic.assignments)
            || !options.assignments[static_cast<std::size_t>(index)].empty())
            return {Code::InvalidReplicaAssignment, "The partitions must be numbered from 0, with no gap."};
        if (Fault fault = faultOf(broker.reassignments().checkBrokers(brokers), Code::InvalidReplicaAssignment))
            return fault;
        if (brokers.size() != topic.assignments.front().brokers.size())
            return {Code::InvalidReplicaAssignment, "Each partition of a new topic has the same number of replicas."};
        options.assignments[static_cast<std::size_t>(index)] = brokers;
    }
    options.partitions = static_cast<int>(topic.assignments.size());
    options.replicas = static_cast<int>(topic.assignments.front().brokers.size());
    return {};
}

/// Collects in `options` what the request wants, and then creates the topic.
Fault create(const Exchange& exchange, const CreateTopics::Topic& topic, bool validateOnly, TopicOptions& options)
{
    Broker& broker = exchange.broker;
    if (findTopic(broker, topic.name))
        return {Code::TopicAlreadyExists, concat("Topic '", topic.name, "' exists already.")};
    if (Fault fault = faultOf(checkTopicName(topic.name), Code::InvalidTopic))
        return fault;

    options = {TopicFormat::Segments,
               {},
               topic.partitions == -1 ? std::nullopt : std::optional(topic.partitions),
               topic.replicas == -1 ? 1 : topic.replicas};
    if (Fault fault = topic.assignments.empty() ? Fault{} : takeAssignments(broker, topic, options))
        return fault;
    for (const auto& [name, value] : topic.configs) {
        if (Fault fault = faultOf(addSetting(options.settings, name, value.value_or("")), Code::InvalidConfig))
            return fault;
    }
    if (Fault denied = denial(exchange.user().mayCreateTopic(options), Code::TopicAuthorizationFailed))
        return denied;

    options.partitions = options.partitions.value_or(broker.context().settings.numPartitions);
    if (options.replicas < 1 || options.replicas > maxBrokers)
        return {Code::InvalidReplicationFactor, concat("A partition has 1 to ", maxBrokers, " replicas.")};
    if (options.partitions < 1 || options.partitions > limits::maxPartitionsInTopic)
        return {Code::InvalidPartitions,
                concat("A topic has 1 to ", counted(limits::maxPartitionsInTopic, "partition"), ".")};
    if (Fault fault = faultOf(withChanges({}, options.settings), Code::InvalidConfig); fault || validateOnly)
        return fault;
    const auto made = answerOf<void>([&](auto reply) { broker.createTopic(kafkaCaller, topic.name, options, reply); });
    return faultOf(made, options.settings.contains("min.insync.replicas") ? Code::InvalidConfig : Code::InvalidTopic);
}

} // namespace

void handle(const ExchangePtr& exchange, const CreateTopics::Request& request)
{
    CreateTopics::Response response;
    for (const CreateTopics::Topic& topic : request.topics) {
        TopicOptions options;
        const Fault fault = create(*exchange, topic, request.validateOnly, options);
        auto& outcome = response.topics.emplace_back(
            CreateTopics::Outcome{topic.name, exchange->report(fault, topic.name), fault.message()});
        if (fault)
            continue;
        outcome.topicId = exchange->idOfTopic(topic.name);
        outcome.partitions = options.partitions.value_or(1);
        outcome.replicas = static_cast<std::int16_t>(options.replicas.value_or(1));
        const TopicSettings given = withChanges({}, options.settings).value_or(TopicSettings());
        for (const auto& [name, value] : withDefaults(given))
            outcome.configs.push_back({{name, value}, false, given.contains(name) ? setOnTopic : byDefault});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
