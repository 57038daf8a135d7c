// The one message of Kafka's newer group protocol (KIP-848), which a consumer chooses with `group.protocol=consumer`.
//
// A member only sends heartbeats. Each says what the member wants to read and what it owns, and the answer says what it
// may own now. The broker works out who gets what. There is no round that every member must join, so a member whose
// partitions stay the same never notices a rebalance. group/consumer_group.h has the broker's side.
#pragma once

#include "core/kafka/api/group_protocol.h"

namespace minikafka::group {

/// `group.remote.assignor`: an assignor that runs in the broker.
enum class RemoteAssignor {
    Uniform, ///< Shares all partitions evenly, and moves as few as it can.
    Range,   ///< As the classic one.
};

inline constexpr auto remoteAssignorNames = std::to_array<std::string_view>({"uniform", "range"});

[[nodiscard]] inline std::string_view nameOf(RemoteAssignor assignor)
{
    return remoteAssignorNames.at(static_cast<std::size_t>(assignor));
}

// Three epochs have a special meaning in a heartbeat.
inline constexpr int joiningEpoch = 0;
inline constexpr int leavingEpoch = -1;
inline constexpr int awayEpoch = -2; ///< A static member leaves, and means to come back.

/// An empty optional means: the same as in the member's last heartbeat.
struct ConsumerHeartbeat {
    MemberIdentity identity; ///< A member that joins may choose its own id.
    ClientInfo client = {};
    std::optional<Milliseconds> rebalanceTimeout = {}; ///< How long the member may take to give up a partition.
    std::optional<std::vector<std::string>> topics = {};
    std::optional<std::string> pattern = {}; ///< A regular expression for more topics.
    std::optional<RemoteAssignor> assignor = {};
    std::optional<Partitions> owned = {};
    /// Only the app's own members set this. In Kafka it is a setting of the group, `consumer.session.timeout.ms`.
    std::optional<Milliseconds> sessionTimeout = {};
};

struct ConsumerHeartbeatResponse {
    GroupError error = GroupError::None;
    std::string message = {};
    MemberIdentity identity = {};
    std::optional<Partitions> assignment = {}; ///< All that the member may own now. Empty if that has not changed.
};

} // namespace minikafka::group
