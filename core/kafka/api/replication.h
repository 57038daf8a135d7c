// The values in which a cluster describes its brokers and the replicas of a partition.
#pragma once

#include "core/kafka/api/controller.h"
#include "core/kafka/api/types.h"
#include "core/kafka/log/leader_epochs.h"

#include <array>

namespace minikafka {

/// What a producer waits for: nothing, the leader's write, or the write of every replica that is in sync.
enum class Acks { None, Leader, All };
inline constexpr auto acksNames = std::to_array<std::string_view>({"0", "1", "all"});

[[nodiscard]] inline std::string_view nameOf(Acks acks)
{
    return acksNames.at(static_cast<std::size_t>(acks));
}

/// Parses an `acks` value in any letter case. As in Kafka, -1 also means all.
[[nodiscard]] std::optional<Acks> findAcks(std::string_view name);

struct BrokerInfo {
    static constexpr Milliseconds usualDelay{3'000};
    static constexpr Milliseconds longestDelay{60'000};

    int id = 1;
    bool isStopped = false;
    bool isPaused = false; ///< Cut off from the other brokers. Clients and the controller still reach this broker.
    Milliseconds delay{0}; ///< A slow broker adds this to each fetch that it makes or answers.

    bool operator==(const BrokerInfo&) const = default;
};

enum class BrokerAct { Stop, Start, Pause, Resume, Slow };
inline constexpr auto brokerActNames = std::to_array<std::string_view>({"stop", "start", "pause", "resume", "slow"});

/// "running", "stopped", "paused" or "slow".
[[nodiscard]] std::string_view stateOf(const BrokerInfo& broker);
/// "Broker 2", "Brokers 2 and 3", "Brokers 1, 2 and 3".
[[nodiscard]] std::string brokersText(BrokerSet brokers);
/// Reads "2,3,4" or "[2, 3, 4]". It does not check that those brokers exist.
Result<Assignment> parseAssignment(std::string_view typed);
/// "1, 2, 3".
[[nodiscard]] std::string idsText(const std::vector<int>& brokers);

/// The leader and the replicas of a partition on a real Kafka. There, brokers may have any ids.
struct PartitionAssignment {
    std::optional<int> leader;
    std::vector<int> replicas;
    std::vector<int> inSync;

    bool operator==(const PartitionAssignment&) const = default;
    /// "leader 2 · ISR [1, 2] · not in ISR [3]".
    [[nodiscard]] std::string text() const;
};

/// Settings that apply to all brokers. They last until the data folder is closed.
struct BrokerSettings {
    static constexpr Milliseconds watchablePace{700};
    static constexpr Milliseconds slowestPace{5'000};
    static constexpr Milliseconds shortestLag{1'000};
    static constexpr Milliseconds longestLag{3'600'000};

    Milliseconds pace{0};        ///< How long records take to reach a follower. Its fetch takes half as long.
    Milliseconds maxLag{10'000}; ///< `replica.lag.time.max.ms`.
    int numPartitions = 1;       ///< `num.partitions`: for a topic that is made on first use.

    bool operator==(const BrokerSettings&) const = default;
};

struct BrokersResponse {
    std::vector<BrokerInfo> brokers = {BrokerInfo{}};
    BrokerSettings settings = {};
};

/// Where a follower is in its fetch loop.
enum class FetchPhase {
    Idle,      ///< The replica is the leader, or its broker or the leader's is stopped or paused.
    Asking,    ///< The follower's fetch is on the way to the leader.
    Waiting,   ///< The leader holds the fetch until there is something new.
    Receiving, ///< Records are on the way back.
    Cutting,   ///< The leader's answer is on the way back: the logs differ, so the follower must truncate.
};

/// A partition's offsets at one moment.
struct LogEnds {
    Offset highWatermark = 0;
    std::array<std::optional<Offset>, maxBrokers + 1> byBroker = {};

    bool operator==(const LogEnds&) const = default;
};

struct ReplicaInfo {
    BrokerInfo broker;
    OffsetRange offsets = {};
    Offset agreedEnd = 0; ///< From this offset on, the replica's records differ from the leader's.
    LeaderEpochs epochs = {};
    std::string problem = {}; ///< Why the replica's files cannot be read. Empty if they can.

    std::optional<Offset> knownEnd = {};       ///< This replica's log end, as far as the leader knows.
    std::optional<Milliseconds> timeLeft = {}; ///< Until the replica is out of sync, unless it catches up.

    FetchPhase phase = FetchPhase::Idle;
    OffsetRange carried = {}; ///< The offsets in the leader's answer, while `phase` is Receiving or Cutting.
    Milliseconds tripTime{0};
    std::uint64_t trips = 0;

    OffsetRange lastCut = {}; ///< The last truncation since the replica started or the leader changed.
    std::uint64_t cuts = 0;
};

} // namespace minikafka
