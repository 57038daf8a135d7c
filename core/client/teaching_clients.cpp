#include "core/client/teaching_clients.h"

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

std::shared_ptr<TeachingConsumer> TeachingClients::consumer(const std::string& topic, const std::string& group)
{
    auto& consumer = m_consumers[topic][group];
    if (!consumer)
        consumer = std::make_shared<TeachingConsumer>(m_cluster, m_clock, m_events, TopicPartition{topic}, group);
    return consumer;
}

const TeachingClients::Consumers& TeachingClients::consumersOf(const std::string& topic) const
{
    static const Consumers none;
    const auto found = m_consumers.find(topic);
    return found == m_consumers.end() ? none : found->second;
}

std::vector<std::string> TeachingClients::topicsReadBy(const std::string& group) const
{
    std::vector<std::string> topics;
    for (const auto& [topic, consumers] : m_consumers) {
        if (consumers.contains(group))
            topics.push_back(topic);
    }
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

const TeachingConsumer* TeachingClients::findConsumer(const std::string& topic, const std::string& group) const
{
    const Consumers& consumers = consumersOf(topic);
    const auto found = consumers.find(group);
    return found == consumers.end() ? nullptr : found->second.get();
}

void TeachingClients::removeConsumer(const std::string& topic, const std::string& group)
{
    if (const auto consumers = m_consumers.find(topic); consumers != m_consumers.end())
        consumers->second.erase(group);
}

void TeachingClients::observe(const Event& event)
{
    const std::string& topic = event.where.topic;
    if (event.as<event::TopicDeleted>()) {
        m_producers.erase(topic);
        m_consumers.erase(topic);
        return;
    }
    const auto consumers = m_consumers.find(topic);
    if (!event.group || consumers == m_consumers.end() || !consumers->second.contains(*event.group))
        return;
    if (event.as<event::GroupDeleted>())
        consumers->second.erase(*event.group);
    else if (const auto* commit = event.as<event::Committed>(); commit && commit->isReset)
        consumers->second[*event.group]->restartFrom(commit->offset);
}

} // namespace minikafka
