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
    bool isWaiting = false; ///< The coordinator holds its JoinGroup or SyncGroup.
    std::vector<std::string> topics = {};
    group::Partitions assigned = {}; ///< By the last assignment. During a rebalance it may have let go of them.
    Milliseconds sessionLeft{0};     ///< Until it is removed, if it stays silent.
    std::string host = {};           ///< Of a Kafka client.
    std::string subscriptionBytes = {};
    std::string assignmentBytes = {};

    bool operator==(const MemberDescription&) const = default;
};

/// A real Kafka does not tell a client.
inline constexpr int unknownGeneration = -1;

struct GroupDescription {
    std::string group;
    group::State state = group::State::Empty;
    int generation = 0;
    std::string protocol = {};
    std::vector<MemberDescription> members = {};
    std::string protocolType = {}; ///< "consumer", once it has had a member.

    bool operator==(const GroupDescription&) const = default;
};

} // namespace minikafka
