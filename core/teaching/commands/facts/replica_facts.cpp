// Facts about brokers, replicas and acknowledgements. A real cluster gives only each partition's assignment.
#include "core/teaching/commands/facts/fact.h"

namespace minikafka {
namespace {

std::string listOf(const std::vector<int>& brokers)
{
    return replaced(idsText(brokers), " ", "");
}

/// A line for each partition, much as `kafka-topics --describe` prints it.
std::string describeOwnReplicas(const TopicInfo& topic, const ClusterInfo& cluster)
{
    if (topic.offlineReason && topic.total().segmentCount == 0)
        return *topic.offlineReason;
    if (topic.partitions.front().replicas.empty())
        return "1: it belongs to no broker";
    std::string text;
    for (const PartitionInfo& it : topic.partitions) {
        append(text, text.empty() ? "" : "\n", "P", it.partition, " leader=", it.leader ? concat(*it.leader) : "none",
               " epoch=", it.leaderEpoch, " replicas=", listOf(it.replicas), " isr=", listOf(it.inSync.list()),
               it.adding.isEmpty() ? "" : " adding=" + listOf(it.adding.list()),
               it.removing.isEmpty() ? "" : " removing=" + listOf(it.removing.list()),
               it.eligible.isEmpty() ? "" : " eligible=" + listOf(it.eligible.list()),
               it.hasKnownEnds() ? concat(" watermark=", it.highWatermark) : " offline");
        for (const ReplicaInfo& replica : cluster.describeReplicas({topic.name, it.partition}))
            append(text, "\n  Broker ", replica.broker.id, ": ", stateOf(replica.broker), ", ",
                   replica.problem.empty() ? concat("log end ", replica.offsets.end) : replica.problem);
    }
    return text;
}

Reading replicasReading(const Subject& it)
{
    if (!it.partitions.front().assignment)
        return {it.topic.replicaCount(), it.topic.replicaCount(), describeOwnReplicas(it.topic, it.cluster)};
    constexpr std::size_t mostListed = 100;
    Reading reading = it.partitions.front().assignment->replicas.size();
    for (const PartitionInfo& log : std::span(it.partitions).first(std::min(it.partitions.size(), mostListed)))
        append(reading.text, "\n  P", log.partition, ": ", log.assignment->text());
    return reading;
}

Reading brokersReading(const Subject& it)
{
    if (it.realCluster) {
        std::vector<int> ids;
        for (const BrokerInfo& broker : it.realCluster->describeBrokers().brokers)
            ids.push_back(broker.id);
        Reading reading = ids.size();
        reading.text += ": " + idsText(ids);
        return reading;
    }
    const BrokersResponse cluster = it.cluster.describeBrokers();
    Reading reading = std::ranges::count(cluster.brokers, false, &BrokerInfo::isStopped);
    append(reading.text, " of ", cluster.brokers.size(), " running");
    for (const BrokerInfo& broker : cluster.brokers)
        append(reading.text, "\n  Broker ", broker.id, ": ", stateOf(broker));
    append(reading.text, "\npace=", durationText(cluster.settings.pace.count()),
           " replica.lag.time.max.ms=", cluster.settings.maxLag.count(),
           " num.partitions=", cluster.settings.numPartitions);
    return reading;
}

Reading emptyBrokerCount(const Subject& it)
{
    const ClusterOverview cluster = it.inspector.overview();
    std::set<int> used;
    for (const TopicOverview& topic : cluster.topics) {
        for (const PartitionInfo& partition : topic.info.partitions)
            std::ranges::copy(assignmentOf(partition).replicas, std::inserter(used, used.end()));
    }
    return std::ranges::count_if(cluster.brokers, [&](const BrokerInfo& broker) { return !used.contains(broker.id); });
}

/// Counts the partitions of the topic that the question names, or else of all topics.
Fact ofHealth(std::string_view name, std::string_view summary, std::int64_t ClusterHealth::* count)
{
    const auto measure = [count](const Subject& it) -> Result<Reading> {
        const ClusterOverview cluster = it.inspector.overview();
        const TopicOverview* topic = cluster.find(it.question.topic);
        if (!topic && !it.question.topic.empty())
            return noSuchTopic(it.question.topic);
        return healthOf(topic ? std::span(topic, 1) : std::span(cluster.topics)).*count;
    };
    return {name, "[TOPIC]", summary, Scope::Cluster, NoTraits, measure};
}

} // namespace

std::vector<Fact> replicaFacts()
{
    using It = const Subject&;
    // clang-format off
    return {
        {"requests", "", "How many requests in Kafka's protocol have been served.",
         Scope::Cluster, NeedsGroupProtocol, [](It it) { return it.kafka ? it.kafka->requestCount : 0; }},
        {"brokers", "", "How many brokers run, and the state of each.",
         Scope::Cluster, NoTraits, brokersReading},
        {"empty-brokers", "", "How many brokers have no replica.", Scope::Cluster, NoTraits, emptyBrokerCount},
        {"first-started", "", "The first broker that was started.",
         Scope::Cluster, NeedsFaults, [](It it) { return it.allCounts.firstStartedBroker(); }},
        {"replicas", "TOPIC", "Each partition's leader, ISR and log ends.",
         Scope::Topic, NoTraits, replicasReading},
        {"leader", "TOPIC", "The broker that leads.", Scope::Replicas, TakesPartition | OnePartition,
         [](It it) { return it.log.assignment ? it.log.assignment->leader : it.log.leader; }},
        {"epoch", "TOPIC", "The leader epoch.", Scope::Replicas, TakesPartition | OnePartition | NeedsPartitionAdmin,
         [](It it) { return it.log.leaderEpoch; }},
        {"in-sync", "TOPIC", "The size of the ISR: how many replicas are in sync, the leader included.",
         Scope::Replicas, TakesPartition | OnePartition,
         [](It it) { return it.log.assignment ? std::ssize(it.log.assignment->inSync) : it.log.inSync.size(); }},
        {"log-end", "TOPIC", "The offset that the leader gives out next.",
         Scope::Replicas, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.logEndOffset; }},
        {"unreadable", "TOPIC", "How many offsets lie between the high watermark and the log end.",
         Scope::Replicas, TakesPartition | FromLog | NeedsPartitionAdmin,
         [](It it) { return it.log.logEndOffset - it.log.highWatermark; }},
        {"offline", "TOPIC", "How many partitions cannot be served.", Scope::Topic, NoTraits,
         [](It it) { return std::ranges::count(it.partitions, true, &PartitionInfo::isOffline); }},
        ofHealth("under-replicated", "How many partitions have a leader, but a smaller ISR than they should.",
                 &ClusterHealth::underReplicated),
        ofHealth("not-preferred", "How many partitions are led by another broker than their preferred one.",
                 &ClusterHealth::notPreferred),
        {"reassigning", "TOPIC", "How many partitions are being reassigned.", Scope::Topic, NeedsPartitionAdmin,
         [](It it) { return std::ranges::count_if(it.partitions, &PartitionInfo::isBeingReassigned); }},
        {"reassigned", "TOPIC", "How many reassignments have finished.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.counts.reassigned; }},
        {"elections", "TOPIC", "How many leaders have been elected.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.counts.elections; }},
        {"unclean-elections", "TOPIC", "How many of those may have lacked records.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.counts.uncleanElections; }},
        {"cut", "TOPIC", "How many offsets replicas have cut from their logs.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.counts.cut; }},
        {"acknowledged", "TOPIC", "How many records of a topic with replicas were acknowledged.",
         Scope::Topic, NeedsPartitionAdmin,
         [](It it) { return it.facts.receipts().totals(it.topic.name).acknowledged; }},
        {"acks-lost", "TOPIC", "How many of those an election has lost.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.facts.receipts().totals(it.topic.name).lost; }},
        {"acks-awaited", "TOPIC", "How many records wait for their acknowledgement.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.facts.receipts().totals(it.topic.name).waiting; }},
        {"retries", "TOPIC", "How often the producer has sent something again.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.facts.receipts().totals(it.topic.name).retries; }},
        {"deduplicated", "TOPIC", "How many retries the leader recognised, and did not store.",
         Scope::Topic, NeedsPartitionAdmin, [](It it) { return it.counts.deduplicated; }},
        {"produced-while-paused", "TOPIC", "How many records were appended while a broker was isolated.",
         Scope::Topic, NeedsFaults, [](It it) { return it.counts.producedWhilePaused; }},
    };
    // clang-format on
}

} // namespace minikafka
