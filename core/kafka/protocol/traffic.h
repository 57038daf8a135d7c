// What Kafka clients have asked and been told, in plain words, and which of them write and read each topic.
// It is kept only for a window.
#pragma once

#include "core/kafka/api/types.h"
#include "core/kafka/protocol/peer.h"

#include <deque>
#include <map>

namespace minikafka::wire {

struct TrafficLine {
    std::uint64_t id = 0;
    TimestampMs time = 0;
    std::string client = {};
    std::string request = {}; ///< "Fetch v11".
    std::string asked = {};
    std::string answer = {}; ///< Empty while it is held.
    bool isFault = false;
    bool isRoutine = false; ///< A heartbeat that changed nothing, or a fetch that found nothing.
    std::int64_t times = 1; ///< The words are those of the last.

    bool operator==(const TrafficLine&) const = default;
};

/// A producer, or a consumer that no group accounts for.
struct Visitor {
    std::string client;
    bool isProducer = true;
    bool isConnected = true;
    std::int64_t records = 0;
    std::map<int, Offset> ends = {}; ///< By partition: after what it last wrote or was sent.

    bool operator==(const Visitor&) const = default;
};

class Traffic {
public:
    static constexpr std::size_t maxLines = 300;
    static constexpr std::size_t maxVisitors = 200;

    /// Returns the line's id. With that in `line`, a second call gives the answer that was held.
    std::uint64_t note(TrafficLine line);
    void noteVisit(const std::shared_ptr<Peer>& peer, const std::string& client, bool isProducer,
                   const TopicPartition& where, Offset end, std::int64_t records);
    void forgetTopic(const std::string& topic);

    /// The oldest first. It is the same object for as long as nothing changes.
    [[nodiscard]] std::shared_ptr<const std::vector<TrafficLine>> lines();
    [[nodiscard]] std::vector<Visitor> visitorsOf(const std::string& topic) const;

private:
    struct Visit {
        std::string topic;
        Visitor visitor;
        std::weak_ptr<Peer> peer = {};
    };

    std::deque<TrafficLine> m_lines;
    std::shared_ptr<const std::vector<TrafficLine>> m_shared;
    std::uint64_t m_lastId = 0;
    std::deque<Visit> m_visits;
};

} // namespace minikafka::wire
