// What a broker knows of a group's members, as `kafka-consumer-groups --describe` would print it.
#pragma once

#include "core/kafka/api/group_protocol.h"

namespace minikafka {

struct MemberDescription {
    std::string memberId;
    std::string clientId;
    bool isOutside = true;
    bool isLeader = false;
    bool isWaiting = false; ///< The member's JoinGroup or SyncGroup request waits at the coordinator.
    std::vector<std::string> topics = {};
    group::Partitions assigned = {}; ///< The last assignment. In a rebalance the member may have given it up.
    Milliseconds sessionLeft{0};     ///< Until the member is removed, if it sends no heartbeat.
    std::string host = {};           ///< Set only for a Kafka client.
    std::string subscriptionBytes = {};
    std::string assignmentBytes = {};
    std::string instanceId = {}; ///< Set for a static member.

    // Only in a group of the type consumer.
    group::Type protocol
        = group::Type::Classic; ///< Such a group can also have members that speak the classic protocol.
    int epoch = 0;
    std::optional<group::Partitions> target = {}; ///< What the member will own when the rebalance is over.
    group::Partitions revoking = {};              ///< The part of `assigned` that it has been asked to give up.
    std::string pattern = {};
};

/// A real Kafka does not report a group's generation when it describes the group.
inline constexpr int unknownGeneration = -1;

struct GroupDescription {
    std::string group;
    group::State state = group::State::Empty;
    int generation = 0; ///< In a group of the type consumer, the group epoch.
    std::string protocol = {};
    std::vector<MemberDescription> members = {};
    std::string protocolType = {}; ///< "consumer", once the group has had a member.
    group::Type type = group::Type::Classic;
    int assignmentEpoch = 0; ///< The group epoch for which the target was worked out.
    /// The group has members, but a real cluster has not told us who they are. Our librdkafka is too old to ask.
    bool hasUnknownMembers = false;
};

} // namespace minikafka
