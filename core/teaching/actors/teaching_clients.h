// The window's own clients: one producer for each topic; for each group, a consumer on each partition that is worked by
// hand; and the members that share partitions out by themselves. They live only in memory, so closing the app is a
// crash as far as they are concerned.
#pragma once

#include "core/kafka/client/log_cuts.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "core/teaching/actors/teaching_group.h"
#include "core/teaching/actors/teaching_producer.h"

namespace minikafka {

class TeachingClients {
public:
    /// By group.
    using Consumers = std::map<std::string, std::shared_ptr<TeachingConsumer>>;

    TeachingClients(Cluster& cluster, Clock& clock, const EventSink& events);

    /// Each is made on first use. Hold the pointer while calling it: the call may end up deleting its topic.
    [[nodiscard]] std::shared_ptr<TeachingProducer> producer(const std::string& topic);
    [[nodiscard]] std::shared_ptr<TeachingConsumer> consumer(const std::string& topic, const std::string& group,
                                                             int partition = 0);
    [[nodiscard]] TeachingGroup& group(const std::string& name);

    [[nodiscard]] const Consumers& consumersOf(const std::string& topic, int partition = 0) const;
    /// On any of its partitions.
    [[nodiscard]] std::set<std::string> groupsOn(const std::string& topic) const;
    [[nodiscard]] std::vector<TopicPartition> partitionsReadBy(const std::string& group) const;
    /// Null if it has never had members or settings for them.
    [[nodiscard]] const TeachingGroup* findGroup(const std::string& name) const;
    Result<void> checkRoomForMembers(const std::string& group, std::int64_t count) const;
    [[nodiscard]] std::vector<std::string> topicsReadBy(const std::string& group) const;
    [[nodiscard]] int producingRate(const std::string& topic) const;
    [[nodiscard]] ProducerState producerState(const std::string& topic) const;
    /// Sends what lingers, as a producer does when it is closed.
    void flushProducers();
    /// On all topics together.
    [[nodiscard]] std::int64_t producingRate() const;
    /// Null if there is none.
    [[nodiscard]] const TeachingConsumer* findConsumer(const std::string& topic, const std::string& group,
                                                       int partition = 0) const;
    void removeConsumer(const std::string& topic, const std::string& group, int partition = 0);

    /// Must be shown every event, to follow resets, deletions and lost records.
    void observe(const Event& event);

private:
    void noteTruncation(const TopicPartition& where, Offset end);

    Cluster& m_cluster;
    Clock& m_clock;
    const EventSink& m_events;
    std::map<std::string, std::shared_ptr<TeachingProducer>> m_producers;
    std::map<TopicPartition, Consumers> m_consumers;
    std::map<std::string, std::unique_ptr<TeachingGroup>> m_groups;
    LogCuts m_cuts;
};

} // namespace minikafka
