// Starting and stopping the broker, and the requests that manage topics and groups.
#include "core/broker/broker.h"

#include "core/text/encoding.h"
#include "core/text/text.h"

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
    , m_topics(disk, clock, std::move(folder), options.durability, m_events)
    , m_chores(clock, !options.isSandbox)
{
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
}

void Broker::finishWaitingRequests()
{
    m_chores.abandon();
    m_pending.flush();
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
    const auto removed = m_topics.remove(topic, caller.origin);
    if (removed)
        m_waiting.wake(topic); // Now, before anybody makes a new topic of the same name.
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

void Broker::listGroups(const std::string& topic, Reply<GroupsResponse> reply)
{
    const auto found = m_topics.findOnline({topic});
    if (!found)
        return reply(fail(found.error()));
    reply(GroupsResponse{{(*found)->partition()}, (*found)->groups()});
}

void Broker::deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply)
{
    m_pending.flush();
    const auto found = m_topics.findOnline({topic});
    if (!found)
        return reply(fail(found.error()));

    const auto finish = [this, caller, known = *found, group, reply](const Result<std::optional<Offset>>& old) {
        if (!old)
            return reply(fail(old.error()));
        if (!known->forgetFetch(group) && !*old)
            return reply(fail(ErrorCode::NotFound, concat("Topic ", known->name(), " has no group \"",
                                                          shortened(asUtf8(group), 260), "\".")));
        announce({caller.origin, {known->name()}, group, event::GroupDeleted{}});
        reply({});
    };
    if (!(*found)->committed(group))
        return finish(std::nullopt);
    if (auto writable = folder().checkWritable(); !writable)
        return reply(writable);
    m_pending.storeOffset(*found, group, std::nullopt, finish);
}

ClusterSnapshot Broker::inspect(const View& view)
{
    ClusterSnapshot snapshot{topicInfos(), std::nullopt};
    if (const auto& internal = m_topics.commits().topic(); internal && !m_topics.all().contains(internal->name()))
        snapshot.topics.push_back(internal->info());
    if (const auto topic = m_topics.known(view.topic))
        snapshot.inView = m_inspector.inspect(topic, view);
    return snapshot;
}

Result<std::int64_t> Broker::countRecords(const std::string& topic, OffsetRange offsets)
{
    const auto found = m_topics.findOnline({topic}, {}, Needs::Log);
    return found ? m_inspector.countRecords(**found, offsets) : fail(found.error());
}

void Broker::noticeOutsideChanges(const std::string& topicInView)
{
    m_topics.rescan();
    if (m_topics.known(topicInView))
        std::ignore = m_topics.find(topicInView);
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
