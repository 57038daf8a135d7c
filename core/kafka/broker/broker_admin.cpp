// Starting and stopping the broker, and the requests that manage topics.
#include "core/kafka/broker/broker.h"

#include "core/base/text/text.h"

#include <tuple>

namespace minikafka {

Result<std::unique_ptr<Broker>> Broker::open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                             EventSink events)
{
    auto folder = DataFolder::open(disk, options.folder, options.holder, options.durability);
    if (!folder)
        return fail(folder.error());
    return std::unique_ptr<Broker>(new Broker(disk, clock, std::move(*folder), options, std::move(events)));
}

Broker::Broker(FileSystem& disk, Clock& clock, DataFolder folder, const BrokerOptions& options, EventSink events)
    : m_disk(disk)
    , m_clock(clock)
    , m_isSandbox(options.isSandbox)
    , m_listener(std::move(events))
    , m_events([this](const Event& event) { announce(event); })
    , m_waiting(clock)
    , m_pending(clock, options.durability)
    , m_inspector(disk)
    , m_topics(disk, clock, std::move(folder), options.durability, m_events, options.groupClock, options.replication)
    , m_reserve(disk, m_topics.folder().path() / "@cluster")
    , m_groups(options.groupClock ? *options.groupClock : clock, clock, options.groupRules,
               static_cast<std::uint32_t>(clock.now()), m_events)
    , m_tasks(clock, !options.isSandbox)
{
    if (!m_isSandbox && m_topics.folder().checkWritable())
        m_reserve.refill();
    m_topics.replication().changed = [this](const TopicPartition& where) { noteReplicasChanged(where); };
    for (const auto& partition : m_topics.allPartitions()) {
        if (partition->replicas())
            noteReplicasChanged(partition->where());
    }
    settleReplicas();
}

Broker::~Broker()
{
    finishWaitingRequests();
    if (m_isSandbox)
        return; // Its files are about to go.
    for (const auto& topic : m_topics.segmented())
        topic->close();
}

void Broker::finishPendingWrites()
{
    constexpr int mostRounds = 4; // A read leads to a commit and dead letters. A busy outside client would never end.
    for (int round = 0; round < mostRounds && !m_pending.isEmpty(); ++round)
        m_pending.flush();
    settleReplicas();
}

void Broker::finishWaitingRequests()
{
    m_tasks.abandon();
    m_pending.flush();
    settleReplicas();
    m_acks.failAll(
        {ErrorCode::Unavailable, "The broker closed while the write waited for its copies. It may be in the log."});
    m_waiting.wakeAll();
}

void Broker::announce(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    if (event.as<event::TopicDeleted>() || event.isBookkeeping() || (loaded && loaded->hasOtherRecords()))
        m_waiting.wakeSoon(event.where.topic);
    const auto* created = event.as<event::TopicCreated>();
    const bool hasSegments
        = event.as<event::Converted>() || (loaded && loaded->options.format) || (created && created->options.format);
    if (hasSegments && !m_isSandbox && !m_cleaningTimer.isPending())
        m_cleaningTimer = m_clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
    m_listener(event);
}

void Broker::createTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    caller.createsTopics = true;
    const auto found = m_topics.find(topic, caller);
    reply(found ? Result<void>{} : fail(found.error()));
}

void Broker::deleteTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    m_pending.flush(); // Or a waiting commit would write offsets.json back.
    const auto removed = m_reserve.runWithRoom([&] { return m_topics.remove(topic, caller.origin); });
    if (removed) { // Now, before anybody makes a new topic of the same name.
        m_acks.settle(topic);
        m_waiting.wake(topic);
    }
    reply(removed);
}

void Broker::listTopics(Reply<std::vector<TopicInfo>> reply)
{
    m_topics.rescan();
    for (const TopicInfo& topic : topicInfos())
        std::ignore = m_topics.find(topic.name);
    reply(topicInfos());
}

void Broker::describeTopic(const std::string& topic, Reply<TopicInfo> reply)
{
    const auto found = m_topics.find(topic);
    reply(found ? Result<TopicInfo>((*found)->info()) : fail(found.error()));
}

ClusterSnapshot Broker::inspect(const View& view)
{
    ClusterSnapshot snapshot{topicInfos(), std::nullopt, describeBrokers()};
    if (const auto& internal = m_topics.commits().topic(); internal && !m_topics.all().contains(internal->name()))
        snapshot.topics.push_back(internal->info());
    const auto topic = m_topics.known(view.topic);
    if (!topic)
        return snapshot;

    const Partitions partitions = partitionsOf(topic);
    const int count = topic->partitionCount();
    const auto& chosen = partitions.at(static_cast<std::size_t>(std::clamp(view.partition, 0, count - 1)));
    TopicSnapshot& seen = snapshot.inView.emplace(m_inspector.inspect(chosen, view));
    seen.info = topic->info();
    seen.groups = groupsOn(partitions);
    seen.waitingFetches = m_waiting.countOn(chosen->where());

    const int first = std::clamp(view.firstPartition, 0, count - 1);
    const int end = std::min(first + view.partitionSpan, count);
    std::erase_if(m_tailInspectors, [&](const auto& it) { return it.first < first || it.first >= end; });
    View tail;
    tail.span = view.tailSpan;
    tail.followsEnd = true;
    for (int number = first; number < end; ++number) {
        Inspector& inspector = m_tailInspectors.try_emplace(number, m_disk).first->second;
        seen.tails.push_back({number, {}, m_waiting.countLongPollsOn({view.topic, number})});
        if (!inspector.inspectStrip(partitions.at(static_cast<std::size_t>(number)), tail, seen.tails.back().strip))
            seen.isComplete = false;
    }
    return snapshot;
}

Result<std::int64_t> Broker::countRecords(const std::string& topic, OffsetRange offsets, int partition)
{
    const auto found = m_topics.findOnline({topic, partition}, {}, Needs::Log);
    return found ? m_inspector.countRecords(**found, offsets) : fail(found.error());
}

void Broker::noticeOutsideChanges(const std::string& topicInView)
{
    m_topics.rescan();
    const auto topic = m_topics.known(topicInView) ? m_topics.find(topicInView).value_or(nullptr) : nullptr;
    for (const auto& partition : topic ? topic->otherPartitions() : std::span<const std::shared_ptr<Topic>>()) {
        if (m_tailInspectors.contains(partition->number()))
            std::ignore = partition->refresh(Needs::Log);
    }
}

std::vector<TopicInfo> Broker::topicInfos() const
{
    std::vector<TopicInfo> topics;
    topics.reserve(m_topics.all().size());
    for (const auto& [name, topic] : m_topics.all())
        topics.push_back(topic->info());
    std::sort(topics.begin(), topics.end(),
              [](const TopicInfo& a, const TopicInfo& b) { return NaturalOrder()(a.name, b.name); });
    return topics;
}

} // namespace minikafka
