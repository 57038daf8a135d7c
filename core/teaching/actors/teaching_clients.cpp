#include "core/teaching/actors/teaching_clients.h"

namespace minikafka {

std::shared_ptr<TeachingProducer> TeachingClients::producer(const std::string& topic)
{
    auto& producer = m_producers[topic];
    if (!producer)
        producer = std::make_shared<TeachingProducer>(m_context, topic, m_transaction);
    return producer;
}

std::shared_ptr<TeachingConsumer> TeachingClients::consumer(const std::string& topic, const std::string& group,
                                                            int partition)
{
    auto& consumer = m_consumers[{topic, partition}][group];
    if (!consumer)
        consumer = std::make_shared<TeachingConsumer>(m_context, TopicPartition{topic, partition}, group);
    return consumer;
}

TeachingGroup& TeachingClients::group(const std::string& name)
{
    const auto ledgerOf = [this, name](const TopicPartition& where) -> Ledger& {
        return consumer(where.topic, name, where.partition)->ledger();
    };
    return m_groups.try_emplace(name, MemberContext{m_context, name, {}, ledgerOf}).first->second;
}

TeachingQueue& TeachingClients::queue(const std::string& topic, const std::string& group)
{
    if (!findQueue(topic, group))
        std::erase_if(m_queues, [](const auto& it) { return it.second.isClosed(); });
    return m_queues.try_emplace({topic, group}, WorkerContext{m_context, topic, group}).first->second;
}

const TeachingQueue* TeachingClients::findQueue(const std::string& topic, const std::string& group) const
{
    const auto found = m_queues.find({topic, group});
    return found == m_queues.end() || found->second.isClosed() ? nullptr : &found->second;
}

Result<void> TeachingClients::checkRoomForWorkers(const std::string& group, std::int64_t count) const
{
    constexpr std::int64_t maxInAll = 1'000;
    std::int64_t inAll = count;
    for (const auto& [key, it] : m_queues) {
        const auto running = std::ranges::count_if(it.workers(), &TeachingWorker::isAlive);
        inAll += running;
        count += key.second == group ? running : 0;
    }
    if (inAll <= maxInAll && count <= TeachingQueue::maxWorkers)
        return {};
    return fail(ErrorCode::LimitReached, "The window runs at most ", TeachingQueue::maxWorkers,
                " workers in a group, and ", withCommas(maxInAll), " in all.");
}

Result<void> TeachingClients::checkRoomForMembers(const std::string& group, std::int64_t count) const
{
    constexpr std::int64_t maxInAll = 1'000;
    std::int64_t inAll = count;
    for (const auto& [name, it] : m_groups) {
        const auto running = std::ranges::count_if(it.members(), &TeachingConsumer::isAlive);
        inAll += running;
        if (inAll > maxInAll || (name == group && running + count > TeachingGroup::maxMembers))
            return fail(ErrorCode::LimitReached, "The window runs at most ", TeachingGroup::maxMembers,
                        " members in a group, and ", withCommas(maxInAll), " in all.");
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

bool TeachingClients::hasGroupOn(const std::string& topic, const std::string& group) const
{
    for (auto it = m_consumers.lower_bound({topic}); it != m_consumers.end() && it->first.topic == topic; ++it) {
        if (it->second.contains(group))
            return true;
    }
    return false;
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
    return consumers.contains(group) ? consumers.at(group).get() : nullptr;
}

void TeachingClients::removeConsumer(const std::string& topic, const std::string& group, int partition)
{
    if (const auto consumers = m_consumers.find({topic, partition}); consumers != m_consumers.end())
        consumers->second.erase(group);
}

void TeachingClients::observe(const Event& event)
{
    const std::string& topic = event.where.topic;
    const std::string group = event.group.value_or("");
    const auto end = m_truncations.newEndIn(event);
    m_services.observe(event, end.has_value());
    tellQueues(event, end);
    if (event.as<event::TopicDeleted>()) {
        m_producers.erase(topic);
        std::erase_if(m_consumers, [&](const auto& it) { return it.first.topic == topic; });
        for (auto& [name, members] : m_groups)
            members.dropTopic(topic);
    } else if (event.as<event::GroupDeleted>()) {
        for (auto it = m_consumers.lower_bound({topic}); it != m_consumers.end() && it->first.topic == topic; ++it)
            it->second.erase(group);
        if (findGroup(group))
            m_groups.at(group).dropTopic(topic);
    } else if (end) {
        for (const auto& [name, assigned] : consumersOf(topic, event.where.partition))
            assigned->noteTruncation(event.where, *end);
        for (const auto& [name, it] : m_groups) {
            for (const auto& member : it.members())
                member->noteTruncation(event.where, *end);
        }
    } else if (const auto* commit = event.as<event::Committed>()) {
        noteCommit(event, *commit);
    }
}

void TeachingClients::tellQueues(const Event& event, std::optional<Offset> newEnd)
{
    const std::string& topic = event.where.topic;
    if (const auto* delivery = event.as<event::Delivery>())
        return queue(topic, event.group.value_or("")).observe(event, *delivery);
    if (!newEnd && !event.as<event::TopicDeleted>() && !event.as<event::GroupDeleted>())
        return;
    for (auto it = m_queues.lower_bound({topic, {}}); it != m_queues.end() && it->first.first == topic; ++it) {
        if (newEnd)
            it->second.noteTruncation(event.where.partition, *newEnd);
        else if (event.as<event::TopicDeleted>() || event.group == it->first.second)
            it->second.close();
    }
}

void TeachingClients::noteCommit(const Event& event, const event::Committed& commit)
{
    static const TeachingGroup::Members none;
    const TopicPartition& where = event.where;
    const std::string name = event.group.value_or("");
    const TeachingGroup::Members& members = findGroup(name) ? findGroup(name)->members() : none;
    if (commit.isReset) {
        for (const auto& member : members)
            member->restartFrom(where, commit.offset);
    }
    if (!findConsumer(where.topic, name, where.partition))
        return;

    // The assigned consumer follows a reset, and continues where another consumer of its group has stopped.
    TeachingConsumer& assigned = *consumer(where.topic, name, where.partition);
    const auto ownsPartition = [&](const auto& member) { return member->client().isAssigned(where); };
    if (isOutside(event.origin) && !commit.isReset)
        assigned.ledger().noteDoneElsewhere({commit.before.value_or(0), commit.offset});
    if (commit.isReset || isOutside(event.origin)
        || (assigned.state().position && std::ranges::any_of(members, ownsPartition)))
        assigned.restartFrom(where, commit.offset);
}

} // namespace minikafka
