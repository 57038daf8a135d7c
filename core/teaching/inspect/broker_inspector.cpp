#include "core/teaching/inspect/broker_inspector.h"

namespace minikafka {

ClusterSnapshot BrokerInspector::inspect(std::span<const View> views)
{
    LogManager& logs = m_broker.logs();
    ClusterSnapshot snapshot{logs.describeAll(), {}, m_broker.describeBrokers()};
    for (const auto& internal : logs.internalTopics()) {
        if (!logs.all().contains(internal->name()))
            snapshot.topics.push_back(internal->info());
    }
    m_chosen.startLook();
    m_tails.startLook();
    m_replicas.startLook();
    for (const View& view : views) {
        const auto topic = logs.known(view.topic);
        snapshot.views.push_back(topic ? std::optional(inspectTopic(*topic, view)) : std::nullopt);
    }
    return snapshot;
}

TopicSnapshot BrokerInspector::inspectTopic(const Topic& topic, const View& view)
{
    const WaitingFetches& waiting = m_broker.replicaManager().waitingFetches();
    const int count = topic.partitionCount();
    TopicSnapshot seen;
    seen.info = topic.info();
    seen.groups = m_broker.offsets().groupsOn(topic.partitions());
    seen.folder = topic.folder().string();
    seen.partition = std::clamp(view.partition, 0, count - 1);

    const auto chosen = topic.partition(seen.partition);
    m_chosen.of(chosen->where()).inspect(chosen, view, seen);
    seen.waitingFetches = waiting.countOn(chosen->where());
    if (view.showsFiles)
        seen.files = excerptsOf(m_broker.context().disk, topic, *chosen);

    const int first = std::clamp(view.firstPartition, 0, count - 1);
    for (int number = first; number < std::min(first + view.partitionSpan, count); ++number) {
        const auto partition = topic.partition(number);
        seen.tails.push_back({number, {}, waiting.countLongPollsOn(partition->where())});
        if (!m_tails.of(partition->where()).inspectStrip(partition, view.tail(number), seen.tails.back().strip))
            seen.isComplete = false;
    }
    return seen;
}

ClusterOverview BrokerInspector::overview()
{
    ClusterOverview cluster{{}, m_broker.describeBrokers().brokers, m_broker.counters()};
    auto subscribers = m_broker.coordinator().subscribersByTopic();
    for (TopicInfo& info : m_broker.logs().describeAll()) {
        auto groups
            = m_broker.offsets().groupsOn(m_broker.logs().known(info.name)->partitions(), subscribers[info.name]);
        cluster.topics.push_back({std::move(info), std::move(groups)});
    }
    return cluster;
}

std::vector<ReplicaSnapshot> BrokerInspector::replicaStrips(const View& view)
{
    const TopicPartition where{view.topic, view.partition};
    const auto partition = m_broker.logs().knownPartition(where);
    return partition ? m_replicas.of(where).inspectReplicas(partition, view) : std::vector<ReplicaSnapshot>();
}

Result<std::int64_t> BrokerInspector::countRecords(const TopicPartition& where, OffsetRange offsets)
{
    const auto partition = m_broker.logs().findOnline(where, {}, Needs::Log);
    if (!partition)
        return fail(partition.error());
    if (offsets.size() > limits::maxBatchRecords)
        return fail(ErrorCode::TooLarge, "The limit is ", counted(limits::maxBatchRecords, "offset"),
                    " in this question.");
    Log& log = (*partition)->log();
    Sampler sampler(log);
    std::int64_t count = 0;
    for (Offset offset = offsets.first; offset < std::min(offsets.end, log.logEndOffset()); ++offset) {
        const auto found = sampler.sample({offset, offset + 1}, 1);
        if (!found)
            return fail(found.error());
        count += std::ssize(*found);
    }
    return count;
}

void BrokerInspector::noticeOutsideChanges(const std::string& topicInView)
{
    LogManager& logs = m_broker.logs();
    logs.rescan();
    const auto topic = logs.known(topicInView) ? logs.find(topicInView).value_or(nullptr) : nullptr;
    for (const auto& partition : topic ? topic->partitions() : Partitions{}) {
        if (m_chosen.current.contains(partition->where()) || m_tails.current.contains(partition->where()))
            std::ignore = partition->refresh(Needs::Log);
    }
}

} // namespace minikafka
