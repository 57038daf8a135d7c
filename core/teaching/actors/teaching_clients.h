// Owns the window's clients: a producer for each topic, an assigned consumer for each group and partition, the
// members of each group, the workers of each share group, and the services. They exist only in memory, so for them,
// closing the app is the same as a crash.
#pragma once

#include "core/kafka/client/truncation_detector.h"
#include "core/teaching/actors/queues/teaching_queue.h"
#include "core/teaching/actors/services/services.h"
#include "core/teaching/actors/teaching_group.h"
#include "core/teaching/actors/teaching_producer.h"

namespace minikafka {

class TeachingClients {
public:
    /// By group.
    using Consumers = std::map<std::string, std::shared_ptr<TeachingConsumer>>;

    TeachingClients(Cluster& cluster, Clock& clock, const EventSink& events) : m_context{cluster, clock, events} {}

    /// Each client is created on first use. Hold the pointer during a call: if the call finds that the topic was
    /// deleted, the client is removed from here.
    [[nodiscard]] std::shared_ptr<TeachingProducer> producer(const std::string& topic);
    [[nodiscard]] std::shared_ptr<TeachingConsumer> consumer(const std::string& topic, const std::string& group,
                                                             int partition = 0);
    [[nodiscard]] TeachingGroup& group(const std::string& name);
    [[nodiscard]] TeachingQueue& queue(const std::string& topic, const std::string& group);
    /// Null if nothing has happened in that share group since the window opened.
    [[nodiscard]] const TeachingQueue* findQueue(const std::string& topic, const std::string& group) const;
    Result<void> checkRoomForWorkers(const std::string& group, std::int64_t count) const;

    [[nodiscard]] Services& services() { return m_services; }
    [[nodiscard]] const Services& services() const { return m_services; }
    [[nodiscard]] WindowTransaction& transaction() { return m_transaction; }
    [[nodiscard]] const WindowTransaction& transaction() const { return m_transaction; }

    [[nodiscard]] const Consumers& consumersOf(const std::string& topic, int partition = 0) const;
    /// The groups that have a consumer on any partition of the topic.
    [[nodiscard]] std::set<std::string> groupsOn(const std::string& topic) const;
    [[nodiscard]] bool hasGroupOn(const std::string& topic, const std::string& group) const;
    [[nodiscard]] std::vector<TopicPartition> partitionsReadBy(const std::string& group) const;
    /// Null if the group has never had members, or settings for members.
    [[nodiscard]] const TeachingGroup* findGroup(const std::string& name) const
    {
        return m_groups.contains(name) ? &m_groups.at(name) : nullptr;
    }
    Result<void> checkRoomForMembers(const std::string& group, std::int64_t count) const;
    [[nodiscard]] int producingRate(const std::string& topic) const
    {
        return m_producers.contains(topic) ? m_producers.at(topic)->perSecond() : 0;
    }
    [[nodiscard]] ProducerState producerState(const std::string& topic) const
    {
        return m_producers.contains(topic) ? m_producers.at(topic)->state() : ProducerState{};
    }
    /// Sends what lingers, as a producer does when it is closed.
    void flushProducers();
    /// On all topics together.
    [[nodiscard]] std::int64_t producingRate() const;
    /// Null if there is none.
    [[nodiscard]] const TeachingConsumer* findConsumer(const std::string& topic, const std::string& group,
                                                       int partition = 0) const;
    void removeConsumer(const std::string& topic, const std::string& group, int partition = 0);

    /// Call this with every event, so that the clients follow resets, deletions and truncated logs.
    void observe(const Event& event);

private:
    void noteCommit(const Event& event, const event::Committed& commit);
    void tellQueues(const Event& event, std::optional<Offset> newEnd);

    ClientContext m_context;
    WindowTransaction m_transaction{m_context};
    std::map<std::string, std::shared_ptr<TeachingProducer>> m_producers;
    std::map<TopicPartition, Consumers> m_consumers;
    std::map<std::string, TeachingGroup> m_groups;
    std::map<std::pair<std::string, std::string>, TeachingQueue> m_queues; ///< By topic and group.
    TruncationDetector m_truncations;
    Services m_services{m_context, [this](const TopicPartition& where, const std::string& name) -> Ledger& {
                            return consumer(where.topic, name, where.partition)->ledger();
                        }};
};

} // namespace minikafka
