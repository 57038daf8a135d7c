// The messages of Kafka's classic group protocol. A *rebalance* has two rounds:
//
//   JoinGroup   Every member says what it wants to read. The answers are held until all have asked; then a new
//               *generation* begins, and one member, the *leader*, is told who the others are.
//   SyncGroup   The leader sends who gets what. Every member asks for its share, and waits for the leader's.
//
// Between rebalances, members send heartbeats. The response tells them when the next rebalance has begun. The broker
// never computes an assignment: it treats subscriptions and assignments as plain bytes (consumer_protocol.h).
//
// Kafka is replacing this with a protocol in which the broker assigns (consumer_heartbeat.h).
#pragma once

#include "core/base/io/clock.h"
#include "core/kafka/api/consumer_protocol.h"
#include "core/kafka/api/error_codes.h"

#include <array>
#include <string>
#include <vector>

namespace minikafka::group {

using GroupError = wire::Code;

/// A group's type, and the value of a consumer's `group.protocol`.
enum class Type { Classic, Consumer };

[[nodiscard]] inline std::string_view nameOf(Type type)
{
    return type == Type::Classic ? "classic" : "consumer";
}

enum class State {
    Empty,               ///< No members. Its commits remain.
    PreparingRebalance,  ///< Classic: waiting for every member to join.
    CompletingRebalance, ///< Classic: waiting for the leader's assignment.
    Stable,
    Assigning,   ///< Consumer: the group has changed, and has no new target yet.
    Reconciling, ///< Consumer: some member does not have its target yet.
};

/// Returns Kafka's name for the state.
[[nodiscard]] inline std::string_view nameOf(State state)
{
    constexpr std::array names{"Empty",  "PreparingRebalance", "CompletingRebalance",
                               "Stable", "Assigning",          "Reconciling"};
    return names.at(static_cast<std::size_t>(state));
}

/// What a member sends with each request.
struct MemberIdentity {
    std::string memberId;
    int generation = -1; ///< In the newer protocol, the member's epoch.
    /// `group.instance.id`. A member that has one is *static*: if it is back within its session timeout, it gets the
    /// same partitions again, with no rebalance.
    std::string instanceId = {};
};

/// The program behind a member.
struct ClientInfo {
    std::string id;
    bool isOutside = true; ///< False for the app's own consumers, which an offset reset can restart.
    /// Set only for a client on the Kafka port. Its session runs in real time, even if the app's clock is paused.
    std::string host = {};
    int user = 0; ///< The number of the user who has logged in, or 0.
};

/// An assignor that a member supports. `metadata` is the member's encoded subscription for that assignor.
struct Protocol {
    std::string name;
    std::string metadata;

    bool operator==(const Protocol&) const = default;
};

struct JoinRequest {
    std::string memberId; ///< Empty for a new member.
    ClientInfo client;
    std::vector<Protocol> protocols; ///< In order of preference.
    Milliseconds sessionTimeout{45'000};
    Milliseconds rebalanceTimeout{300'000}; ///< A consumer sends its `max.poll.interval.ms`.
    std::string protocolType = "consumer";
    /// If set, a new member first gets its id and must then join again. So a retry cannot create a second member.
    bool needsKnownId = false;
    std::string instanceId = {};
    /// The client understands `skipsAssignment` in the response.
    bool canSkipAssignment = false;
};

/// The key is the member id.
using BytesByMember = std::map<std::string, std::string>;

struct JoinResponse {
    GroupError error = GroupError::None;
    MemberIdentity identity = {};
    std::string protocol = {};
    std::string leader = {};
    BytesByMember subscriptions = {}; ///< Only the leader gets them.
    BytesByMember instanceIds = {};   ///< Of the static members among those.
    bool skipsAssignment = false;     ///< The leader is a static member that came back. The old assignment stays.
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
        Away,      ///< A static member has left for now, and keeps its partitions.
        Returned,  ///< A static member is back.
        Converted, ///< The group has changed its type, while it had members.
        // Only in the newer protocol.
        Resubscribed, ///< A member's topics have changed, or the partitions of those topics.
        TargetAssigned,
        AskedToRevoke,
        Granted,
    };

    Kind kind = Kind::Joined;
    std::string clientId = {}; ///< The client id of the affected member. For a new generation, that of the leader.
    bool startsRebalance = false;
    int generation = 0;
    Type type = Type::Classic;
    Partitions partitions = {}; ///< Those that were granted, or are to be revoked.
};

} // namespace minikafka::group
