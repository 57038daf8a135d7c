// One record's way from its producer to a group's commit, in eight stops. Nothing here is played or made up: a stop has
// happened only when the logs, the watermark or the commits say so. So a record can be followed while it is on its
// way, or long afterwards.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/api/cluster_info.h"
#include "core/teaching/narration/narration.h"

#include <deque>

namespace minikafka {

class TeachingClients;

enum class JourneyStop { Key, Partition, Leader, Followers, Watermark, Acknowledgement, Consumer, Commit };
inline constexpr auto journeyStopNames = std::to_array<std::string_view>(
    {"Key", "Partition", "Leader", "Followers", "Watermark", "Acknowledgement", "Consumer", "Commit"});

/// A producer or a consumer that has handled the record.
struct JourneyClient {
    Origin origin = Origin::Window;
    std::string clientId = {};
    std::optional<std::string> group = {};

    bool operator==(const JourneyClient&) const = default;
};

struct Journey {
    struct Stop {
        bool hasHappened = true;
        Narration narration = {}; ///< If it has not happened, this says what the record waits for.

        bool operator==(const Stop&) const = default;
    };

    TopicPartition where;
    Offset offset = 0;
    std::string label = {}; ///< Its key, or its offset if it has no key.
    std::optional<JourneyClient> producer = {};
    std::optional<JourneyClient> consumer = {};
    std::vector<Stop> stops = {}; ///< One for each JourneyStop.
    JourneyStop current = JourneyStop::Key;
    bool isLost = false; ///< The leader's log no longer has the record.

    bool operator==(const Journey&) const = default;
    [[nodiscard]] const Stop& at(JourneyStop stop) const { return stops.at(static_cast<std::size_t>(stop)); }
    /// How many stops have been shown and have happened.
    [[nodiscard]] int stopsPassed() const { return static_cast<int>(current) + (at(current).hasHappened ? 1 : 0); }
};

class RecordFollower {
public:
    /// The window remembers the clients of this many writes, and of as many reads.
    static constexpr std::size_t maxRemembered = 256;

    RecordFollower(const ClusterInfo& cluster, Inspect& inspector, const TeachingClients& clients)
        : m_cluster(cluster)
        , m_inspector(inspector)
        , m_clients(clients)
    {
    }

    void observe(const Event& event);
    /// With no offset, it follows the newest record of the topic, or of the partition if `where` names one.
    Result<void> follow(TopicPartition where, std::optional<Offset> offset);
    /// With no stop, it goes to the next one. It fails unless all the stops before that one have happened.
    Result<void> goTo(std::optional<JourneyStop> stop);
    void stop() { m_followed.reset(); }
    [[nodiscard]] bool isFollowing() const { return m_followed.has_value(); }
    /// Nothing, if no record is being followed.
    [[nodiscard]] std::optional<Journey> journey() const;

    /// One append or one fetch.
    struct Handling {
        TopicPartition where;
        OffsetRange offsets;
        JourneyClient client;
        // Only for an append.
        Acks acks = Acks::All;
        std::optional<int> leader = {};
        bool wasPartitionNamed = false;
        int partitionCount = 0;   ///< 0 if the producer did not tell us.
        std::string failure = {}; ///< Why it was not acknowledged.
    };
    struct Followed {
        TopicPartition where;
        Record record;
        int epoch = 0;
        std::optional<Handling> write;
        std::optional<Handling> read;
        JourneyStop current = JourneyStop::Key;
        bool isAcknowledged = false;
        bool wasSentAgain = false;
    };

private:
    /// If this append is the producer's retry of the followed record, follows the retry from now on.
    void followRetry(const event::Appended& appended);
    const ClusterInfo& m_cluster;
    Inspect& m_inspector;
    const TeachingClients& m_clients;
    std::deque<Handling> m_writes;
    std::deque<Handling> m_reads;
    std::optional<Followed> m_followed;
};

/// What is known about the followed record now (journey_stops.cpp).
[[nodiscard]] Journey describeJourney(const RecordFollower::Followed& followed, const TopicOverview& topic,
                                      std::span<const ReplicaInfo> replicas, const TeachingClients& clients);

} // namespace minikafka
