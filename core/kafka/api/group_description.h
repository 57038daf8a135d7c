// What a broker knows of a group's members, as `kafka-consumer-groups --describe` would print it.
#pragma once

#include "core/kafka/api/consumer_protocol.h"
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
};

/// A real Kafka does not report a group's generation when it describes the group.
inline constexpr int unknownGeneration = -1;

struct GroupDescription {
    std::string group;
    group::State state = group::State::Empty;
    int generation = 0;
    std::string protocol = {};
    std::vector<MemberDescription> members = {};
    std::string protocolType = {}; ///< "consumer", once the group has had a member.
};

} // namespace minikafka
