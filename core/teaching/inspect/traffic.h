// The traffic list: the requests of Kafka clients and our responses, in plain words. It also remembers which clients
// write and read each topic. It is recorded only if there is a window to show it.
#pragma once

#include "core/kafka/api/event.h"
#include "core/kafka/protocol/peer.h"
#include "core/teaching/narration/protocol_narration.h"

#include <deque>
#include <map>

namespace minikafka {
class Broker;
} // namespace minikafka

namespace minikafka::wire {

/// A client that has produced to a topic, or has fetched from it without being a known member of a group.
struct Visitor {
    std::string client;
    bool isProducer = true;
    bool isConnected = true;
    std::int64_t records = 0;
    std::map<int, Offset> ends = {}; ///< For each partition, the offset after the last record written or fetched.

    bool operator==(const Visitor&) const = default;
};

class Traffic {
public:
    static constexpr std::size_t maxLines = 300;
    static constexpr std::size_t maxVisitors = 200;

    Traffic(Broker& broker, const Clock& clock, const EventSink& events)
        : m_broker(broker)
        , m_clock(clock)
        , m_events(events)
    {
    }

    void observe(Observation& seen);
    void forgetTopic(const std::string& topic);

    /// Returns the lines, oldest first. It returns the same object until something changes.
    [[nodiscard]] std::shared_ptr<const std::vector<TrafficLine>> lines();
    [[nodiscard]] std::vector<Visitor> visitorsOf(const std::string& topic) const;

private:
    struct Visit {
        std::string topic;
        Visitor visitor;
        std::weak_ptr<Peer> peer = {};
    };

    /// Adds a line and returns its id. If `line.id` is already set, it updates that line with a delayed response.
    std::uint64_t note(TrafficLine line);
    void noteRecords(const Observation& seen);
    void noteVisit(const Observation& seen, bool isProducer, const TopicPartition& where, Offset end,
                   std::int64_t records);

    Broker& m_broker;
    const Clock& m_clock;
    const EventSink& m_events;
    std::deque<TrafficLine> m_lines;
    std::shared_ptr<const std::vector<TrafficLine>> m_shared;
    std::uint64_t m_lastId = 0;
    std::deque<Visit> m_visits;
};

} // namespace minikafka::wire
