// The messages of Kafka's classic group protocol. A *rebalance* has two rounds:
//
//   JoinGroup   Every member says what it wants to read. The answers are held until all have asked; then a new
//               *generation* begins, and one member, the *leader*, is told who the others are.
//   SyncGroup   The leader sends who gets what. Every member asks for its share, and waits for the leader's.
//
// Between rebalances, members send heartbeats. The response tells them when the next rebalance has begun. The broker
// never computes an assignment: it treats subscriptions and assignments as plain bytes (consumer_protocol.h).
#pragma once

#include "core/base/io/clock.h"
#include "core/kafka/api/error_codes.h"

#include <array>
#include <string>
#include <vector>

namespace minikafka::group {

using GroupError = wire::Code;

enum class State {
    Empty,               ///< No members. Its commits remain.
    PreparingRebalance,  ///< Waiting for every member to join.
    CompletingRebalance, ///< Waiting for the leader's assignment.
    Stable,
};

/// Returns Kafka's name for the state.
[[nodiscard]] inline std::string_view nameOf(State state)
{
    constexpr std::array names{"Empty", "PreparingRebalance", "CompletingRebalance", "Stable"};
    return names.at(static_cast<std::size_t>(state));
}

/// The member id and generation that a member sends with each request.
struct MemberIdentity {
    std::string memberId;
    int generation = -1;
};

/// An assignor that a member supports. `metadata` is the member's encoded subscription for that assignor.
struct Protocol {
    std::string name;
    std::string metadata;

    bool operator==(const Protocol&) const = default;
};

struct JoinRequest {
    std::string memberId; ///< Empty for a new member.
    std::string clientId;
    std::vector<Protocol> protocols; ///< In order of preference.
    Milliseconds sessionTimeout{45'000};
    Milliseconds rebalanceTimeout{300'000}; ///< A consumer sends its `max.poll.interval.ms`.
    std::string protocolType = "consumer";
    /// If set, a new member first gets its id and must then join again. So a retry cannot create a second member.
    bool needsKnownId = false;
    bool isOutside = true; ///< False for the app's own consumers, which an offset reset can restart.
    /// Set only for a client on the Kafka port. Its session runs in real time, even if the app's clock is paused.
    std::string host = {};
};

/// The key is the member id.
using BytesByMember = std::map<std::string, std::string>;

struct JoinResponse {
    GroupError error = GroupError::None;
    MemberIdentity identity = {};
    std::string protocol = {};
    std::string leader = {};
    BytesByMember subscriptions = {}; ///< Only the leader gets them.
};

struct SyncRequest {
    MemberIdentity identity;
    BytesByMember assignments = {}; ///< Ignored unless the group's leader sends them.
};

struct SyncResponse {
    GroupError error = GroupError::None;
    std::string assignment = {};
};

/// Something that has happened to a group.
struct Change {
    enum class Kind {
        Joined,
        AskedToRebalance, ///< A member joined again while no rebalance was being prepared.
        Left,
        SessionExpired,
        MissedRebalance, ///< The member kept sending heartbeats, but did not join or sync in time.
        GenerationBegan,
        Settled,
        Emptied,
    };

    Kind kind = Kind::Joined;
    std::string clientId = {}; ///< The client id of the affected member. For a new generation, that of the leader.
    bool startsRebalance = false;
    int generation = 0;
};

} // namespace minikafka::group
