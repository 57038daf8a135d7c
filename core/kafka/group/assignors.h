// Who reads what. These run in the group's leader, which is a consumer, and not in the broker. Each gives every
// partition to at most one member, and that one rule is what keeps a key's records in order.
#pragma once

#include "core/kafka/api/consumer_protocol.h"

#include <array>

namespace minikafka::group {

enum class Assignor {
    Range,      ///< Each topic is cut into runs. The first members get the longer ones, of every topic.
    RoundRobin, ///< All partitions are dealt out like cards.
    /// As even as round-robin, but what a member has, it keeps if it can. It also keeps *reading* during the rebalance.
    /// So a partition that has to move goes to nobody at first; its owner lets go, and a second rebalance hands it
    /// over.
    CooperativeSticky,
};
/// As Kafka's clients name them in JoinGroup.
inline constexpr auto assignorNames = std::to_array<std::string_view>({"range", "roundrobin", "cooperative-sticky"});

[[nodiscard]] inline std::string_view nameOf(Assignor assignor)
{
    return assignorNames.at(static_cast<std::size_t>(assignor));
}
/// In any letter case, with or without hyphens. "sticky" and "cooperative" are taken for the last.
[[nodiscard]] std::optional<Assignor> findAssignor(std::string_view typed);

/// By member id.
using Subscriptions = std::map<std::string, Subscription>;
using Assignments = std::map<std::string, Partitions>;
/// By topic.
using PartitionCounts = std::map<std::string, int>;

/// Every member gets an entry, be it empty.
[[nodiscard]] Assignments assign(Assignor assignor, const Subscriptions& members, const PartitionCounts& topics);

} // namespace minikafka::group
