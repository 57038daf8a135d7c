// An assignor decides which member of a group reads which partitions. In the classic protocol it runs in the
// group's leader, which is a consumer. In the newer protocol it runs in the broker. Each partition goes to at most one
// member, so a key's records are processed in order.
#pragma once

#include "core/kafka/api/consumer_heartbeat.h"

#include <array>

namespace minikafka::group {

enum class Assignor {
    Range,      ///< Each topic is split into ranges. In every topic, the first members get the longer ranges.
    RoundRobin, ///< The partitions of all topics go to the members in turn, one at a time.
    /// As balanced as round-robin, but a member keeps its partitions if possible, and keeps *reading* them during the
    /// rebalance. So a partition that must move is first assigned to nobody. Its owner gives it up, and a second
    /// rebalance assigns it to the new owner.
    CooperativeSticky,
};
/// The names that Kafka's clients send in JoinGroup.
inline constexpr auto assignorNames = std::to_array<std::string_view>({"range", "roundrobin", "cooperative-sticky"});

[[nodiscard]] inline std::string_view nameOf(Assignor assignor)
{
    return assignorNames.at(static_cast<std::size_t>(assignor));
}
/// Accepts a name in any letter case, with or without hyphens. "sticky" and "cooperative" mean cooperative-sticky.
[[nodiscard]] std::optional<Assignor> findAssignor(std::string_view typed);

/// In both maps, the key is the member id.
using Subscriptions = std::map<std::string, Subscription>;
using Assignments = std::map<std::string, Partitions>;
/// The key is the topic's name.
using PartitionCounts = std::map<std::string, int>;

/// Returns each member's partitions. Every member has an entry, even if it gets no partition.
[[nodiscard]] Assignments assign(Assignor assignor, const Subscriptions& members, const PartitionCounts& topics);

/// The same in the broker. A member's `owned` is its last target. A partition goes to its new owner at once, because
/// the coordinator itself makes that member wait for the old owner.
[[nodiscard]] Assignments assign(RemoteAssignor assignor, const Subscriptions& members, const PartitionCounts& topics);

} // namespace minikafka::group
