// Which clients write and read which partitions, and how fast. It is built from events, for the cluster map.
#pragma once

#include "core/kafka/api/event.h"

namespace minikafka {

/// The records that have passed between one client and one partition.
struct Flow {
    TopicPartition where;
    std::int64_t records = 0;
    double perSecond = 0;   ///< The mean of the last two whole seconds.
    std::string label = {}; ///< Names the last records that passed: a key, or their offsets.
};

class Flows {
public:
    static constexpr std::size_t maxClients = 1'000;
    /// HTTP has no connection that would show whether a client is still there, so a client is forgotten after this.
    static constexpr Milliseconds lifetime{300'000};

    enum class Role { Producer, ServiceOutput, Consumer, Member };
    struct Client {
        Role role = Role::Producer;
        std::optional<std::string> group = {};
        Origin origin = Origin::Window; ///< Window, Http or Kafka.
        std::string name = {};          ///< The window has a producer for each topic. It is named after that topic.

        auto operator<=>(const Client&) const = default;
    };

    explicit Flows(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    /// The flows of each client are sorted by partition.
    [[nodiscard]] std::map<Client, std::vector<Flow>> recent() const;

private:
    struct Meter {
        std::int64_t records = 0;
        std::int64_t second = 0;
        std::array<std::int64_t, 3> bySecond = {}; ///< The records in `second`, and in the two seconds before it.
        OffsetRange lastOffsets;
        NullableBytes lastKey;

        void turnTo(std::int64_t now);
    };
    struct Meters {
        std::map<TopicPartition, Meter> byPartition;
        Milliseconds lastSeen{0};
    };

    Meter& count(const Client& client, const TopicPartition& where, OffsetRange offsets, std::int64_t records);

    const Clock& m_clock;
    std::map<Client, Meters> m_clients;
};

} // namespace minikafka
