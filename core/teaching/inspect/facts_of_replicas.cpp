// The questions about brokers, copies and acknowledgements.
#include "core/base/text/text.h"
#include "core/teaching/inspect/facts.h"

#include <algorithm>

namespace minikafka {
namespace {

std::string listOf(const std::vector<int>& brokers)
{
    std::string list;
    for (const int broker : brokers)
        append(list, list.empty() ? "" : ",", broker);
    return list.empty() ? "none" : list;
}

/// A line for each partition, much as `kafka-topics --describe` prints it.
std::string describeCopies(const TopicInfo& topic, const Cluster& cluster)
{
    if (topic.offlineReason && topic.total().segmentCount == 0)
        return *topic.offlineReason;
    if (topic.partitions.front().replicas.empty())
        return "1: it belongs to no broker";
    std::string text;
    for (const PartitionInfo& it : topic.partitions) {
        append(text, text.empty() ? "" : "\n", "P", it.partition, " leader=", it.leader ? concat(*it.leader) : "none",
               " epoch=", it.leaderEpoch, " replicas=", listOf(it.replicas), " isr=", listOf(it.inSync.list()),
               it.eligible.isEmpty() ? "" : " eligible=" + listOf(it.eligible.list()),
               it.hasKnownEnds() ? concat(" watermark=", it.highWatermark) : " offline");
        for (const ReplicaInfo& copy : cluster.describeReplicas({topic.name, it.partition}))
            append(text, "\n  Broker ", copy.broker.id, ": ", stateOf(copy.broker), ", ",
                   copy.problem.empty() ? concat("log end ", copy.offsets.end) : copy.problem);
    }
    return text;
}

} // namespace

bool Facts::isAboutReplicas(std::string_view fact)
{
    constexpr auto facts = std::to_array<std::string_view>(
        {"requests", "brokers", "replicas", "leader", "epoch", "in-sync", "log-end", "unreadable", "offline",
         "elections", "unclean-elections", "cut", "acknowledged", "acks-lost", "acks-awaited", "retries",
         "deduplicated", "produced-while-paused", "first-started"});
    return std::ranges::find(facts, fact) != facts.end();
}

void Facts::observeReplicas(const Event& event)
{
    using Kind = event::Replicated::Kind;
    m_receipts.observe(event);
    if (const auto* told = event.as<event::ProduceOutcome>(); told && told->kind == event::ProduceOutcome::Kind::Repeat)
        ++m_counts[event.where.topic].deduplicated;
    if (const auto* changed = event.as<event::BrokerChanged>()) {
        if (changed->act == BrokerAct::Start && !m_firstStarted)
            m_firstStarted = changed->broker.id;
        if (changed->broker.isPaused && !changed->broker.isStopped)
            m_pausedBrokers.insert(changed->broker.id);
        else
            m_pausedBrokers.erase(changed->broker.id);
    }
    const auto* change = event.as<event::Replicated>();
    if (!change || (!change->isElection() && change->kind != Kind::Cut))
        return;
    TopicCounts& counts = m_counts[event.where.topic];
    counts.elections += change->isElection() ? 1 : 0;
    counts.uncleanElections += change->kind == Kind::ElectedUnclean ? 1 : 0;
    counts.cut += change->kind == Kind::Cut ? change->offsets.end - change->offsets.first : 0;
}

Reading Facts::ofBrokers() const
{
    const BrokersResponse cluster = m_broker.describeBrokers();
    Reading reading = plain(std::ranges::count(cluster.brokers, false, &BrokerInfo::isStopped));
    append(reading.text, " of ", cluster.brokers.size(), " running");
    for (const BrokerInfo& it : cluster.brokers)
        append(reading.text, "\n  Broker ", it.id, ": ", stateOf(it));
    append(reading.text, "\npace=", durationText(cluster.settings.pace.count()),
           " replica.lag.time.max.ms=", cluster.settings.maxLag.count());
    return reading;
}

Result<Reading> Facts::ofReplicas(const Command& question)
{
    const std::string& fact = std::get<command::Ask>(question.action).fact;
    if (fact == "requests")
        return plain(kafkaRequests());
    if (fact == "brokers")
        return ofBrokers();
    if (fact == "first-started")
        return plain(m_firstStarted);
    Result<TopicInfo> topic;
    m_broker.describeTopic(question.topic, [&](Result<TopicInfo> it) { topic = std::move(it); });
    if (!topic)
        return fail(topic.error());
    if (fact == "replicas")
        return Reading{topic->replicaCount(), topic->replicaCount(), describeCopies(*topic, m_broker)};

    const auto count = static_cast<int>(topic->partitions.size());
    if (question.partition >= count)
        return fail(ErrorCode::InvalidArgument, concat(topic->name, " has no partition ", question.partition, "."));
    const bool isWhole = question.partition == anyPartition && count > 1;
    if (isWhole && (fact == "leader" || fact == "epoch" || fact == "in-sync"))
        return fail(ErrorCode::InvalidArgument, concat("Each partition has its own. Say which, as in partition=0, or "
                                                       "ask: replicas ",
                                                       topic->name));

    const PartitionInfo it
        = isWhole ? topic->total() : topic->partitions[static_cast<std::size_t>(std::max(question.partition, 0))];
    const TopicCounts& counts = m_counts[topic->name];
    const ReceiptTotals told = m_receipts.totals(topic->name);
    const NamedNumbers numbers{{"leader", it.leader},
                               {"epoch", it.leaderEpoch},
                               {"in-sync", it.inSync.size()},
                               {"log-end", it.logEndOffset},
                               {"unreadable", it.logEndOffset - it.highWatermark},
                               {"offline", std::ranges::count(topic->partitions, true, &PartitionInfo::isOffline)},
                               {"elections", counts.elections},
                               {"unclean-elections", counts.uncleanElections},
                               {"cut", counts.cut},
                               {"acknowledged", told.acknowledged},
                               {"acks-lost", told.lost},
                               {"acks-awaited", told.waiting},
                               {"retries", told.retries},
                               {"deduplicated", counts.deduplicated},
                               {"produced-while-paused", counts.producedWhilePaused}};
    return mindingOffline(pick(numbers, fact).value_or(plain(std::nullopt)), fact, topic->name,
                          isWhole ? std::span<const PartitionInfo>(topic->partitions) : std::span(&it, 1));
}

} // namespace minikafka
