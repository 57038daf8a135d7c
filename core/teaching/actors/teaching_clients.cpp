#include "core/teaching/actors/teaching_clients.h"

#include "core/base/text/text.h"

namespace minikafka {

TeachingClients::TeachingClients(Cluster& cluster, Clock& clock, const EventSink& events)
    : m_cluster(cluster)
    , m_clock(clock)
    , m_events(events)
{
}

std::shared_ptr<TeachingProducer> TeachingClients::producer(const std::string& topic)
{
    auto& producer = m_producers[topic];
    if (!producer)
        producer = std::make_shared<TeachingProducer>(m_cluster, m_clock, m_events, topic);
    return producer;
}

std::shared_ptr<TeachingConsumer> TeachingClients::consumer(const std::string& topic, const std::string& group,
                                                            int partition)
{
    auto& consumer = m_consumers[{topic, partition}][group];
    if (!consumer)
        consumer
            = std::make_shared<TeachingConsumer>(m_cluster, m_clock, m_events, TopicPartition{topic, partition}, group);
    return consumer;
}

TeachingGroup& TeachingClients::group(const std::string& name)
{
    auto& group = m_groups[name];
    if (!group) {
        group = std::make_unique<TeachingGroup>(MemberContext{m_cluster, m_clock, m_events, name},
                                                [this, name](const TopicPartition& where) -> Ledger& {
                                                    return consumer(where.topic, name, where.partition)->ledger();
                                                });
    }
    return *group;
}

const TeachingGroup* TeachingClients::findGroup(const std::string& name) const
{
    const auto found = m_groups.find(name);
    return found == m_groups.end() ? nullptr : found->second.get();
}

Result<void> TeachingClients::checkRoomForMembers(const std::string& group, std::int64_t count) const
{
    constexpr std::int64_t maxInAll = 1'000;
    std::int64_t inAll = count;
    for (const auto& [name, it] : m_groups) {
        const auto running = std::count_if(it->members().begin(), it->members().end(), [](const auto& member) {
            return member->health() < TeachingMember::Health::Crashed;
        });
        inAll += running;
        if (inAll > maxInAll || (name == group && running + count > TeachingGroup::maxMembers))
            return fail(ErrorCode::LimitReached, concat("The window runs at most ", TeachingGroup::maxMembers,
                                                        " members in a group, and ", withCommas(maxInAll), " in all."));
    }
    return {};
}

const TeachingClients::Consumers& TeachingClients::consumersOf(const std::string& topic, int partition) const
{
    static const Consumers none;
    const auto found = m_consumers.find({topic, partition});
    return found == m_consumers.end() ? none : found->second;
}

std::set<std::string> TeachingClients::groupsOn(const std::string& topic) const
{
    std::set<std::string> groups;
    for (auto it = m_consumers.lower_bound({topic}); it != m_consumers.end() && it->first.topic == topic; ++it) {
        for (const auto& [group, consumer] : it->second)
            groups.insert(group);
    }
    return groups;
}

std::vector<TopicPartition> TeachingClients::partitionsReadBy(const std::string& group) const
{
    std::vector<TopicPartition> partitions;
    for (const auto& [where, consumers] : m_consumers) {
        if (consumers.contains(group))
            partitions.push_back(where);
    }
    return partitions;
}

std::vector<std::string> TeachingClients::topicsReadBy(const std::string& group) const
{
    std::vector<std::string> topics;
    for (const TopicPartition& where : partitionsReadBy(group))
        topics.push_back(where.topic);
    topics.erase(std::unique(topics.begin(), topics.end()), topics.end());
    return topics;
}

int TeachingClients::producingRate(const std::string& topic) const
{
    const auto found = m_producers.find(topic);
    return found == m_producers.end() ? 0 : found->second->perSecond();
}

ProducerState TeachingClients::producerState(const std::string& topic) const
{
    const auto found = m_producers.find(topic);
    return found == m_producers.end() ? ProducerState{} : found->second->state();
}

void TeachingClients::flushProducers()
{
    for (const auto& [topic, producer] : std::map(m_producers)) // A copy, since sending may find the topic gone.
        producer->flush(Origin::Paced, [](const Result<void>&) {});
}

std::int64_t TeachingClients::producingRate() const
{
    std::int64_t rate = 0;
    for (const auto& [topic, producer] : m_producers)
        rate += producer->perSecond();
    return rate;
}

const TeachingConsumer* TeachingClients::findConsumer(const std::string& topic, const std::string& group,
                                                      int partition) const
{
    const Consumers& consumers = consumersOf(topic, partition);
    const auto found = consumers.find(group);
    return found == consumers.end() ? nullptr : found->second.get();
}

void TeachingClients::removeConsumer(const std::string& topic, const std::string& group, int partition)
{
    if (const auto consumers = m_consumers.find({topic, partition}); consumers != m_consumers.end())
        consumers->second.erase(group);
}

void TeachingClients::observe(const Event& event)
{
    const std::string& topic = event.where.topic;
    const auto* commit = event.as<event::Committed>();
    const std::string group = event.group.value_or("");
    if (event.as<event::TopicDeleted>()) {
        m_producers.erase(topic);
        std::erase_if(m_consumers, [&](const auto& it) { return it.first.topic == topic; });
        for (const auto& [name, members] : m_groups)
            members->dropTopic(topic);
    } else if (event.as<event::GroupDeleted>()) {
        for (auto it = m_consumers.lower_bound({topic}); it != m_consumers.end() && it->first.topic == topic; ++it)
            it->second.erase(group);
        if (findGroup(group))
            m_groups.at(group)->dropTopic(topic);
    } else if (const auto end = m_cuts.newEndIn(event)) {
        noteTruncation(event.where, *end);
    } else if (commit && commit->isReset) {
        if (findConsumer(topic, group, event.where.partition))
            consumer(topic, group, event.where.partition)->restartFrom(commit->offset);
        for (const auto& member : findGroup(group) ? findGroup(group)->members() : TeachingGroup::Members{})
            member->restartFrom(event.where, commit->offset);
    } else if (commit && findConsumer(topic, group, event.where.partition)) {
        TeachingConsumer& byHand = *consumer(topic, group, event.where.partition);
        const auto ownsIt = [&](const auto& member) { return member->positions().places().contains(event.where); };
        const TeachingGroup* own = byHand.state().position ? findGroup(group) : nullptr;
        if (isOutside(event.origin))
            byHand.ledger().noteDoneElsewhere({commit->before.value_or(0), commit->offset});
        if (isOutside(event.origin) || (own && std::any_of(own->members().begin(), own->members().end(), ownsIt)))
            byHand.restartFrom(commit->offset); // It carries on where the members stop.
    }
}

/// Kafka's consumer notices this by the leader epochs too, and goes on from where the log now ends.
void TeachingClients::noteTruncation(const TopicPartition& where, Offset end)
{
    for (const auto& [group, consumer] : consumersOf(where.topic, where.partition)) {
        consumer->ledger().forgetFrom(end);
        if (consumer->state().position > end)
            consumer->restartFrom(end);
    }
    for (const auto& [name, group] : m_groups) {
        for (const auto& member : group->members()) {
            if (const auto& places = member->positions().places();
                places.contains(where) && places.at(where).next > end)
                member->restartFrom(where, end);
        }
    }
}

} // namespace minikafka
