// Metadata: lists the brokers, and the leader of each partition. A client uses its bootstrap address only to ask this.
// It sends its later requests to the addresses in the response. DescribeCluster and DescribeTopicPartitions are newer
// requests for the same facts, which tools use.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka::wire {
namespace {

using FoundTopics = std::map<std::string, Result<TopicInfo>>;

/// Which brokers a client can reach now.
class Layout {
public:
    explicit Layout(const Exchange& exchange) : m_controller(exchange.controllerBroker().broker)
    {
        for (const Endpoint& it : exchange.endpoints())
            m_running.add(it.broker);
    }

    [[nodiscard]] Metadata::Partition describe(const PartitionInfo& partition) const
    {
        const bool hasBrokers = !partition.replicas.empty();
        const int leader = partition.isOffline ? -1 : hasBrokers ? partition.leader.value_or(-1) : m_controller;
        const bool isLed = m_running.contains(leader);
        Metadata::Partition described{isLed ? Code::None : Code::LeaderNotAvailable, partition.partition,
                                      isLed ? leader : -1, partition.leaderEpoch,
                                      hasBrokers ? partition.replicas : Assignment{m_controller}};
        for (const int broker : described.replicas) {
            if (!hasBrokers || partition.inSync.contains(broker))
                described.isr.push_back(broker);
            if (!m_running.contains(broker))
                described.offline.push_back(broker);
        }
        return described;
    }

private:
    int m_controller;
    BrokerSet m_running;
};

FoundTopics allTopics(Broker& broker)
{
    FoundTopics topics;
    const auto all = answerOf<std::vector<TopicInfo>>([&](auto reply) { broker.listTopics(std::move(reply)); });
    for (const TopicInfo& topic : all.value_or(std::vector<TopicInfo>()))
        topics.emplace(topic.name, topic);
    for (const std::string_view name : internalTopicNames) {
        if (auto internal = findTopic(broker, std::string(name)))
            topics.emplace(name, std::move(internal));
    }
    return topics;
}

Result<TopicInfo> findOrCreate(const Exchange& exchange, const std::string& name, bool creates)
{
    Broker& broker = exchange.broker;
    auto found = findTopic(broker, name);
    if (found || isInternalName(name))
        return found ? found
                     : fail(ErrorCode::NotFound, "It appears with the first ",
                            name == offsetsTopicName        ? "commit."
                            : name == transactionsTopicName ? "transaction."
                                                            : "share group.");
    if (const auto valid = checkTopicName(name); !valid)
        return fail(valid.error());
    if (!creates)
        return found;
    if (const auto allowed = exchange.user().mayCreateTopic({}); !allowed)
        return fail(ErrorCode::ReadOnly, allowed.error().message);

    const TopicOptions options{TopicFormat::Segments, {}, broker.context().settings.numPartitions};
    const auto made = answerOf<void>([&](auto reply) { broker.createTopic(kafkaCaller, name, options, reply); });
    return made ? findTopic(broker, name) : fail(made.error());
}

} // namespace

void handle(const ExchangePtr& exchange, const Metadata::Request& request)
{
    const auto wanted = request.topics.value_or(std::vector<Metadata::Wanted>());
    const bool wantsAll = !request.topics || (wanted.empty() && exchange->version == 0);
    const auto operations = AuthorizedOperations::of(exchange->user());
    Metadata::Response response{.clusterId = std::string(clusterId), .controller = exchange->controllerBroker().broker};

    FoundTopics topics = wantsAll ? allTopics(exchange->broker) : FoundTopics();
    std::vector<TopicId> unknownIds;
    for (const auto& [name, id] : wanted) {
        const bool isById = exchange->version >= 12 && id.isSet();
        if (isById && !exchange->broker.logs().known(id))
            unknownIds.push_back(id);
        else if (const std::string known = isById ? exchange->nameOfTopic(id) : name.value_or("");
                 !topics.contains(known))
            topics.emplace(known, findOrCreate(*exchange, known, request.allowAutoTopicCreation));
    }

    const Layout layout(*exchange);
    for (const auto& [id, host, port] : exchange->endpoints())
        response.brokers.push_back({id, host, port});
    response.authorizedOperations = request.includeClusterAuthorizedOperations ? operations.onCluster : notAsked;
    for (const auto& [name, topic] : topics) {
        auto& described = response.topics.emplace_back(
            Metadata::Topic{exchange->report(faultOf(topic, Code::InvalidTopic), name), name});
        described.authorizedOperations = request.includeTopicAuthorizedOperations ? operations.onTopic : notAsked;
        if (!topic)
            continue;
        described.topicId = topic->id;
        described.isInternal = topic->isInternal;
        for (const PartitionInfo& partition : topic->partitions)
            described.partitions.push_back(layout.describe(partition));
    }
    for (const TopicId& id : unknownIds)
        response.topics.push_back({exchange->report({Code::UnknownTopicId}, id.text()), std::nullopt, id});
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const DescribeTopicPartitions::Request& request)
{
    FoundTopics topics = request.topics.empty() ? allTopics(exchange->broker) : FoundTopics();
    for (const auto& wanted : request.topics)
        topics.emplace(wanted.name, findOrCreate(*exchange, wanted.name, false));

    const Layout layout(*exchange);
    const auto start = request.cursor.value_or(DescribeTopicPartitions::Cursor{});
    int room = std::clamp(request.partitionLimit, 1, DescribeTopicPartitions::Request().partitionLimit);
    DescribeTopicPartitions::Response response;
    for (auto it = topics.lower_bound(start.topic); it != topics.end() && !response.nextCursor; ++it) {
        const auto& [name, topic] = *it;
        if (room == 0) {
            response.nextCursor = {name, 0};
            break;
        }
        auto& described = response.topics.emplace_back(
            DescribeTopicPartitions::Topic{exchange->report(faultOf(topic, Code::InvalidTopic), name), name});
        described.authorizedOperations = AuthorizedOperations::of(exchange->user()).onTopic;
        if (!topic)
            continue;
        described.topicId = topic->id;
        described.isInternal = topic->isInternal;
        for (const PartitionInfo& partition : topic->partitions) {
            if (name == start.topic && partition.partition < start.partition)
                continue;
            if (room-- == 0) {
                response.nextCursor = {name, partition.partition};
                break;
            }
            described.partitions.push_back({layout.describe(partition), partition.eligible.list()});
        }
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const DescribeCluster::Request& request)
{
    if (request.endpointType != DescribeCluster::brokerEndpoints) {
        const Fault fault{request.endpointType == DescribeCluster::controllerEndpoints ? Code::MismatchedEndpointType
                                                                                       : Code::UnsupportedEndpointType,
                          "This port is a broker's. Mini Kafka's controller has no port, so use --bootstrap-server."};
        return exchange->respond(DescribeCluster::Response{0, exchange->report(fault), fault.message()});
    }
    const Endpoint first = exchange->controllerBroker();
    DescribeCluster::Response response{.clusterId = std::string(clusterId), .controller = first.broker};
    for (const auto& [id, host, port] : exchange->endpoints())
        response.brokers.push_back({{id, host, port}});
    for (const BrokerInfo& it : exchange->broker.describeBrokers().brokers) {
        if (it.isStopped && request.includeFencedBrokers)
            response.brokers.push_back({{it.id, first.host, first.port - first.broker + it.id}, true});
    }
    if (request.includeAuthorizedOperations)
        response.authorizedOperations = AuthorizedOperations::of(exchange->user()).onCluster;
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
