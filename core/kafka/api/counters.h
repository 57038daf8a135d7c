// What the brokers have counted since the data folder was opened. Kafka publishes the same counts as metrics.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace minikafka {

/// What clients have written and read. As in Kafka, the fetches of followers do not count.
struct TopicCounters {
    std::int64_t messagesIn = 0;
    std::int64_t bytesIn = 0;
    std::int64_t messagesOut = 0;
    std::int64_t bytesOut = 0;
};

struct BrokerCounters {
    std::map<std::string, TopicCounters> byTopic = {};
    /// Each change of one partition's ISR counts once, however many replicas it concerns.
    std::int64_t isrShrinks = 0;
    std::int64_t isrExpands = 0;
    std::int64_t uncleanElections = 0;

    void countWrite(const std::string& topic, std::int64_t messages, std::int64_t bytes)
    {
        TopicCounters& counters = byTopic[topic];
        counters.messagesIn += messages;
        counters.bytesIn += bytes;
    }
    void countRead(const std::string& topic, std::int64_t messages, std::int64_t bytes)
    {
        TopicCounters& counters = byTopic[topic];
        counters.messagesOut += messages;
        counters.bytesOut += bytes;
    }
};

} // namespace minikafka
