// Metadata: lists the brokers, and the leader of each partition. A client uses its bootstrap address only to ask this.
// It sends its later requests to the addresses in the response.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka::wire {
namespace {

// Kafka's permission bits for all operations. We have no access control.
constexpr std::int32_t allOnTopic = 3'576;
constexpr std::int32_t allOnCluster = 8'096;

Metadata::Partition describe(const PartitionInfo& partition, BrokerSet running, int controllerBroker)
{
    const bool hasBrokers = !partition.replicas.empty();
    const int leader = partition.isOffline ? -1 : hasBrokers ? partition.leader.value_or(-1) : controllerBroker;
    const bool isLed = running.contains(leader);
    Metadata::Partition described{isLed ? Code::None : Code::LeaderNotAvailable, partition.partition,
                                  isLed ? leader : -1, partition.leaderEpoch,
                                  hasBrokers ? partition.replicas : Assignment{controllerBroker}};
    for (const int broker : described.replicas) {
        if (!hasBrokers || partition.inSync.contains(broker))
            described.inSync.push_back(broker);
        if (!running.contains(broker))
            described.offline.push_back(broker);
    }
    return described;
}

Result<TopicInfo> findOrCreate(Broker& broker, const std::string& name, bool creates)
{
    auto found = findTopic(broker, name);
    if (found || name == offsetsTopicName)
        return found ? found : fail(ErrorCode::NotFound, "It appears with the first commit.");
    if (const auto valid = checkTopicName(name); !valid)
        return fail(valid.error());
    if (!creates)
        return found;
    const auto made
        = answerOf<void>([&](auto reply) { broker.createTopic(kafkaCaller, name, {TopicFormat::Segments}, reply); });
    return made ? findTopic(broker, name) : fail(made.error());
}

} // namespace

void handle(const ExchangePtr& exchange, const Metadata::Request& request)
{
    Broker& broker = exchange->broker;
    std::map<std::string, Result<TopicInfo>> topics;
    if (!request.topics || (request.topics->empty() && exchange->version == 0)) {
        const auto all = answerOf<std::vector<TopicInfo>>([&](auto reply) { broker.listTopics(std::move(reply)); });
        for (const TopicInfo& topic : all.value_or(std::vector<TopicInfo>()))
            topics.emplace(topic.name, topic);
        if (auto internal = findTopic(broker, std::string(offsetsTopicName)))
            topics.emplace(offsetsTopicName, std::move(internal));
    }
    for (const std::string& name : request.topics.value_or(std::vector<Text>())) {
        if (!topics.contains(name))
            topics.emplace(name, findOrCreate(broker, name, request.createsTopics));
    }

    Metadata::Response response{.clusterId = "bWluaWthZmthLWNsdXN0ZQ",
                                .controller = exchange->controllerBroker().broker};
    BrokerSet running;
    for (const auto& [id, host, port] : exchange->endpoints()) {
        running.add(id);
        response.brokers.push_back({id, host, port});
    }
    response.permissions = request.wantsClusterPermissions ? allOnCluster : notAsked;

    for (const auto& [name, topic] : topics) {
        auto& described = response.topics.emplace_back(
            Metadata::Topic{exchange->report(faultOf(topic, Code::InvalidTopic), name), name});
        if (!topic)
            continue;
        described.isInternal = topic->isInternal;
        described.permissions = request.wantsTopicPermissions ? allOnTopic : notAsked;
        for (const PartitionInfo& partition : topic->partitions)
            described.partitions.push_back(describe(partition, running, response.controller));
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
