#include "core/teaching/inspect/cluster_map.h"

#include "core/teaching/actors/teaching_clients.h"

#include <ranges>

namespace minikafka {
namespace {

using FlowsByClient = std::map<Flows::Client, std::vector<Flow>>;

Flow flowTo(std::span<const Flow> flows, const TopicPartition& where)
{
    const auto found = std::ranges::lower_bound(flows, where, {}, &Flow::where);
    return found != flows.end() && found->where == where ? *found : Flow{where};
}

std::span<const Flow> flowsOf(const FlowsByClient& flows, const Flows::Client& client)
{
    const auto found = flows.find(client);
    return found == flows.end() ? std::span<const Flow>() : found->second;
}

/// A producer may send a record to any partition, so it has a flow to each, even to one that has got nothing yet.
MapClient ownProducerOf(const TopicInfo& topic, std::span<const Flow> flows, const TeachingClients& clients)
{
    MapClient producer{.name = topic.name,
                       .acks = clients.producerState(topic.name).settings.acks,
                       .producingPerSecond = clients.producingRate(topic.name)};
    for (const PartitionInfo& it : topic.partitions)
        producer.flows.push_back(flowTo(flows, {topic.name, it.partition}));
    return producer;
}

void addServices(ClusterMap& map, const MapSources& from, const FlowsByClient& flows)
{
    for (const auto& [name, service] : from.clients.services().all()) {
        for (const auto& instance : service.instances()) {
            if (!instance->isAlive() || service.isReplaced(*instance))
                continue;
            const auto known = flowsOf(flows, {Flows::Role::ServiceOutput, {}, Origin::Window, instance->name()});
            MapClient& producer = map.producers.emplace_back(MapClient{.name = instance->name(), .service = name});
            const ServiceSettings& settings = service.settings();
            for (int partition = 0; partition < from.cluster.partitionCount(settings.to); ++partition)
                producer.flows.push_back(flowTo(known, {settings.to, partition}));
            for (const TopicPartition& input :
                 settings.aggregates() ? instance->consumer().assignment() : std::vector<TopicPartition>())
                producer.flows.push_back(flowTo(known, {settings.stateTopic(), input.partition}));
        }
    }
}

void addProducers(ClusterMap& map, const MapSources& from, const FlowsByClient& flows, const std::string& selectedTopic,
                  bool mayProduce)
{
    std::vector<MapClient> others;
    for (const auto& [client, itsFlows] : flows) {
        if (client.role == Flows::Role::Producer && client.origin != Origin::Window)
            others.push_back({client.name, client.origin, itsFlows});
    }
    std::ranges::stable_sort(others, NaturalOrder(), &MapClient::name);

    constexpr std::size_t fewTopics = 3; // With few topics, each gets a producer, so that the user can click it.
    for (const auto& [topic, groups] : map.cluster.topics) {
        const auto own = flowsOf(flows, {Flows::Role::Producer, {}, Origin::Window, topic.name});
        const bool isOffered = topic.name == selectedTopic
                               || (map.cluster.topics.size() <= fewTopics && from.clients.services().all().empty());
        if (!own.empty() || (mayProduce && isOffered))
            map.producers.push_back(ownProducerOf(topic, own, from.clients));
    }
    addServices(map, from, flows);
    std::ranges::move(others, std::back_inserter(map.producers));
}

MapClient clientOfMember(const MemberCard& member, const std::string& group, const FlowsByClient& flows)
{
    MapClient client{.name = member.name,
                     .origin = member.isOwn || member.isByHand ? Origin::Window : Origin::Kafka,
                     .member = member};
    std::span<const Flow> known;
    for (const Origin origin : {Origin::Kafka, Origin::Http, Origin::Window}) {
        if (const auto found = flowsOf(flows, {Flows::Role::Member, group, origin, member.name}); !found.empty()) {
            known = found;
            client.origin = origin;
        }
    }
    for (const TopicPartition& where : member.owned)
        client.flows.push_back(flowTo(known, where));
    if (member.isWorker && member.owned.empty()) // It has no assignment, and asks any partition.
        client.flows.assign(known.begin(), known.end());
    return client;
}

void addTopicTo(MapGroup& group, const TopicOverview& topic, const MapSources& from, const FlowsByClient& flows)
{
    const std::string name = group.name.value_or("");
    const GroupView view = viewGroup(from.cluster, from.clients, from.hosted, topic.info, topic.groups, name);
    group.state = view.state;
    group.isQueue = view.queue.has_value();
    group.hasUnknownMembers = view.hasUnknownMembers;
    if (topic.info.total().logEndOffset > 0
        || view.lag.unknownPartitions() == 0) { // An empty topic leaves no doubt about the lag.
        group.lag += view.lag;
        group.partitions += std::ssize(view.lanes);
    }
    if (group.topics.empty() || group.isQueue) { // A consumer group has the same members on all its topics.
        for (const MemberCard& member : view.members)
            group.consumers.push_back(clientOfMember(member, name, flows));
    }
    group.topics.push_back(topic.info.name);
}

void addGroups(ClusterMap& map, const MapSources& from, const FlowsByClient& flows)
{
    std::map<std::string, std::vector<const TopicOverview*>, NaturalOrder> topicsByGroup;
    for (const TopicOverview& topic : map.cluster.topics) {
        std::set<std::string> names = from.clients.groupsOn(topic.info.name);
        names.merge(from.cluster.shareGroupsOn(topic.info.name));
        for (const GroupInfo& it : topic.groups)
            names.insert(it.group);
        for (const std::string& name : names)
            topicsByGroup[name].push_back(&topic);
    }
    for (const auto& [name, topics] : std::views::take(topicsByGroup, ClusterMap::maxGroups)) {
        MapGroup& group = map.groups.emplace_back(MapGroup{name});
        for (const TopicOverview* topic : topics)
            addTopicTo(group, *topic, from, flows);
    }
    map.groupsLeftOut = std::ssize(topicsByGroup) - std::ssize(map.groups);

    // Then the consumers that are not members. A broker learns of them only when they fetch.
    MapGroup groupless;
    for (const auto& [client, itsFlows] : flows) {
        if (client.role != Flows::Role::Consumer)
            continue;
        const auto group = std::ranges::find(map.groups, client.group, &MapGroup::name);
        if (!client.group || group != map.groups.end())
            (client.group ? *group : groupless).consumers.push_back({client.name, client.origin, itsFlows});
    }
    if (!groupless.consumers.empty())
        map.groups.push_back(std::move(groupless));
}

/// A real cluster tells only its leaders' offsets. A replica in the ISR has everything below the high watermark.
std::vector<ReplicaSnapshot> replicasInSync(const PartitionInfo& log)
{
    std::vector<ReplicaSnapshot> replicas;
    for (const int broker : log.isOffline ? std::vector<int>() : assignmentOf(log).inSync)
        replicas.push_back({{{broker}, {log.logStartOffset, log.highWatermark}, log.highWatermark}, {}});
    return replicas;
}

} // namespace

ClusterMap mapOf(const MapSources& from, const Flows& flows, const MapView& view, const std::string& selectedTopic,
                 bool mayProduce)
{
    ClusterMap map;
    map.cluster = from.inspector.overview();
    map.health = healthOf(map.cluster.topics);
    const FlowsByClient recent = flows.recent();
    addProducers(map, from, recent, selectedTopic, mayProduce);
    addGroups(map, from, recent);
    for (const auto& [topic, groups] : map.cluster.topics)
        map.lostRecords += from.receipts.totals(topic.name).lost;
    for (const View& strip : view) {
        const TopicPartition where{strip.topic, strip.partition};
        const TopicOverview* topic = map.cluster.find(where.topic);
        if (!topic || where.partition >= std::ssize(topic->info.partitions))
            continue;
        auto strips = from.inspector.replicaStrips(strip);
        map.replicas[where] = strips.empty()
                                  ? replicasInSync(topic->info.partitions[static_cast<std::size_t>(where.partition)])
                                  : std::move(strips);
    }
    return map;
}

} // namespace minikafka
