// The traffic list: the requests of Kafka clients and our responses, in plain words. It also remembers which clients
// write and read each topic. It is recorded only if there is a window to show it.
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
    std::string answer = {}; ///< Empty while the request waits for its response.
    bool isFault = false;
    bool isRoutine = false; ///< A heartbeat that changed nothing, or a fetch that found nothing.
    std::int64_t times = 1; ///< How many similar requests this line stands for. It shows the last one.

    bool operator==(const TrafficLine&) const = default;
};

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

    /// Adds a line and returns its id. If `line.id` is already set, it updates that line with a delayed response.
    std::uint64_t note(TrafficLine line);
    void noteVisit(const std::shared_ptr<Peer>& peer, const std::string& client, bool isProducer,
                   const TopicPartition& where, Offset end, std::int64_t records);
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

    std::deque<TrafficLine> m_lines;
    std::shared_ptr<const std::vector<TrafficLine>> m_shared;
    std::uint64_t m_lastId = 0;
    std::deque<Visit> m_visits;
};

} // namespace minikafka::wire
