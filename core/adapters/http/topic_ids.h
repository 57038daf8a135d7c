// Distinguishes a topic from an earlier one of the same name, as Kafka's topic ids do. A client that holds a position
// needs this: in a topic that was deleted and made again, the same offset is another record.
//
// Unlike Kafka's, these ids are not stored. Every topic has a new one after a restart.
#pragma once

#include "core/kafka/api/event.h"

namespace minikafka::http {

class TopicIds {
public:
    /// Ids count up from `start`, so that a later run of the program does not repeat them.
    explicit TopicIds(TimestampMs start) : m_last(start) {}

    /// For a topic that exists.
    [[nodiscard]] std::int64_t idOf(const std::string& topic)
    {
        if (!m_ids.contains(topic))
            m_ids[topic] = ++m_last;
        return m_ids[topic];
    }
    [[nodiscard]] bool isCurrent(const std::string& topic, std::int64_t id) const
    {
        return m_ids.contains(topic) && m_ids.at(topic) == id;
    }

    void observe(const Event& event)
    {
        const auto* loaded = event.as<event::TopicLoaded>();
        if (event.as<event::TopicDeleted>() || (loaded && loaded->hasOtherRecords()))
            m_ids.erase(event.where.topic);
    }
    /// For when another data folder or cluster opens.
    void clear() { m_ids.clear(); }

private:
    std::map<std::string, std::int64_t> m_ids;
    std::int64_t m_last;
};

} // namespace minikafka::http
