// The messages of Kafka's classic group protocol. A *rebalance* has two rounds:
//
//   JoinGroup   Every member says what it wants to read. The answers are held until all have asked; then a new
//               *generation* begins, and one member, the *leader*, is told who the others are.
//   SyncGroup   The leader sends who gets what. Every member asks for its share, and waits for the leader's.
//
// In between, members send heartbeats, and learn from the answer that the next rebalance has begun. The broker never
// works out an assignment. To it, subscriptions and assignments are just bytes (consumer_protocol.h).
#pragma once

#include "core/base/io/clock.h"

#include <string>
#include <vector>

namespace minikafka::group {

/// The numbers are Kafka's error codes.
enum class GroupError {
    None = 0,
    IllegalGeneration = 22,
    InconsistentGroupProtocol = 23,
    InvalidGroupId = 24,
    UnknownMemberId = 25,
    InvalidSessionTimeout = 26,
    RebalanceInProgress = 27,
    MemberIdRequired = 79,
    GroupMaxSizeReached = 81,
};

enum class State {
    Empty,               ///< No members. Its commits remain.
    PreparingRebalance,  ///< Waiting for every member to join.
    CompletingRebalance, ///< Waiting for the leader's assignment.
    Stable,
};

/// As Kafka spells them: "ILLEGAL_GENERATION", "PreparingRebalance".
[[nodiscard]] std::string_view nameOf(GroupError error);
[[nodiscard]] std::string_view nameOf(State state);

/// Who a request claims to be from.
struct MemberIdentity {
    std::string memberId;
    int generation = -1;

    bool operator==(const MemberIdentity&) const = default;
};

/// An assignor that a member could use, and its subscription for that one.
struct Protocol {
    std::string name;
    std::string metadata;

    bool operator==(const Protocol&) const = default;
};

struct JoinRequest {
    std::string memberId; ///< Empty for a newcomer.
    std::string clientId;
    std::vector<Protocol> protocols; ///< The one that it likes best comes first.
    Milliseconds sessionTimeout{45'000};
    Milliseconds rebalanceTimeout{300'000}; ///< A consumer sends its `max.poll.interval.ms`.
    std::string protocolType = "consumer";
    /// A newcomer is to be given its id first, and then ask again. Its retries then leave no ghosts behind.
    bool needsKnownId = false;
    bool isOutside = true; ///< It is not one of the app's own consumers, which a reset can restart.
    /// Of a client on the Kafka port. Its heartbeats go by the wall clock, whatever the window does with time.
    std::string host = {};
};

/// By member id.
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
    BytesByMember assignments = {}; ///< Only the leader's count.
};

struct SyncResponse {
    GroupError error = GroupError::None;
    std::string assignment = {};
};

/// Something that has happened to a group.
struct Change {
    enum class Kind {
        Joined,
        AskedToRebalance, ///< A member of a settled group joined again, because something has changed.
        Left,
        SessionExpired,
        MissedRebalance, ///< It kept sending heartbeats, but did not join or sync in time.
        GenerationBegan,
        Settled,
        Emptied,
    };

    Kind kind = Kind::Joined;
    std::string clientId = {}; ///< Of the member that it concerns; for a new generation, the leader's.
    bool startsRebalance = false;
    int generation = 0;
};

} // namespace minikafka::group
