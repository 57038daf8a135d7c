// The requests of consumer groups. group_protocol.h explains how they work together.
#pragma once

#include "core/kafka/protocol/protocol.h"

#include <array>

namespace minikafka::wire {

struct NamedBytes {
    Text name = {};
    Bytes bytes = {};
    void describe(auto& wire) { wire(name, bytes); }
};

struct FindCoordinator {
    static constexpr Api api{10, "FindCoordinator", 0, 2};

    struct Request {
        Text key = {};
        std::int8_t keyType = 0; ///< 0 for a group, 1 for a transaction.
        void describe(auto& wire) { wire(key, wire.since(1, keyType)); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        std::int32_t broker = -1;
        Text host = {};
        std::int32_t port = -1;
        void describe(auto& wire)
        {
            wire(wire.since(1, throttleMs), error, wire.since(1, message), broker, host, port);
        }
    };
};

struct JoinGroup {
    static constexpr Api api{11, "JoinGroup", 0, 5};

    struct Request {
        Text group = {};
        std::int32_t sessionTimeoutMs = 45'000;
        std::int32_t rebalanceTimeoutMs = -1;
        Text memberId = {};
        NullableText instanceId = {};
        Text protocolType = "consumer";
        std::vector<NamedBytes> protocols = {};
        void describe(auto& wire)
        {
            wire(group, sessionTimeoutMs, wire.since(1, rebalanceTimeoutMs), memberId, wire.since(5, instanceId),
                 protocolType, protocols);
        }
    };
    struct Member {
        Text id = {};
        NullableText instanceId = {};
        Bytes subscription = {};
        void describe(auto& wire) { wire(id, wire.since(5, instanceId), subscription); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int32_t generation = -1;
        Text protocol = {};
        Text leader = {};
        Text memberId = {};
        std::vector<Member> members = {};
        void describe(auto& wire)
        {
            wire(wire.since(2, throttleMs), error, generation, protocol, leader, memberId, members);
        }
    };
};

struct SyncGroup {
    static constexpr Api api{14, "SyncGroup", 0, 3};

    struct Request {
        Text group = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};
        std::vector<NamedBytes> assignments = {};
        void describe(auto& wire) { wire(group, generation, memberId, wire.since(3, instanceId), assignments); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        Bytes assignment = {};
        void describe(auto& wire) { wire(wire.since(1, throttleMs), error, assignment); }
    };
};

struct Heartbeat {
    static constexpr Api api{12, "Heartbeat", 0, 3};

    struct Request {
        Text group = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};
        void describe(auto& wire) { wire(group, generation, memberId, wire.since(3, instanceId)); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        void describe(auto& wire) { wire(wire.since(1, throttleMs), error); }
    };
};

struct ConsumerGroupHeartbeat {
    static constexpr Api api{68, "ConsumerGroupHeartbeat", 0, 1, 0};

    struct Owned {
        std::array<std::int64_t, 2> topicId = {};
        std::vector<std::int32_t> partitions = {};
        void describe(auto& wire) { wire(topicId[0], topicId[1], partitions); }
    };
    struct Request {
        Text group = {};
        Text memberId = {};
        std::int32_t memberEpoch = 0;
        NullableText instanceId = {};
        NullableText rack = {};
        std::int32_t rebalanceTimeoutMs = -1;
        std::optional<std::vector<Text>> topics = {};
        NullableText topicPattern = {};
        NullableText assignor = {};
        std::optional<std::vector<Owned>> owned = {};
        void describe(auto& wire)
        {
            wire(group, memberId, memberEpoch, instanceId, rack, rebalanceTimeoutMs, topics,
                 wire.since(1, topicPattern), assignor, owned);
        }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        NullableText memberId = {};
        std::int32_t memberEpoch = 0;
        std::int32_t heartbeatIntervalMs = 0;
        std::int8_t noAssignment = -1;
        void describe(auto& wire)
        {
            wire(throttleMs, error, message, memberId, memberEpoch, heartbeatIntervalMs, noAssignment);
        }
    };
};

struct LeaveGroup {
    static constexpr Api api{13, "LeaveGroup", 0, 3};

    struct Leaver {
        Text id = {};
        NullableText instanceId = {};
        void describe(auto& wire) { wire(id, instanceId); }
    };
    struct Request {
        Text group = {};
        Text memberId = {};
        std::vector<Leaver> members = {};
        void describe(auto& wire) { wire(group, wire.until(2, memberId), wire.since(3, members)); }
    };
    struct Outcome {
        Leaver member = {};
        Code error = Code::None;
        void describe(auto& wire) { wire(member.id, member.instanceId, error); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<Outcome> members = {};
        void describe(auto& wire) { wire(wire.since(1, throttleMs), error, wire.since(3, members)); }
    };
};

struct ListGroups {
    static constexpr Api api{16, "ListGroups", 0, 2};

    struct Request {
        void describe(auto& /*wire*/) {}
    };
    struct Group {
        Text name = {};
        Text protocolType = {};
        void describe(auto& wire) { wire(name, protocolType); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<Group> groups = {};
        void describe(auto& wire) { wire(wire.since(1, throttleMs), error, groups); }
    };
};

struct DescribeGroups {
    static constexpr Api api{15, "DescribeGroups", 0, 4};

    struct Request {
        std::vector<Text> groups = {};
        bool wantsPermissions = false;
        void describe(auto& wire) { wire(groups, wire.since(3, wantsPermissions)); }
    };
    struct Member {
        Text id = {};
        NullableText instanceId = {};
        Text clientId = {};
        Text host = {};
        Bytes subscription = {};
        Bytes assignment = {};
        void describe(auto& wire) { wire(id, wire.since(4, instanceId), clientId, host, subscription, assignment); }
    };
    struct Group {
        Code error = Code::None;
        Text name = {};
        Text state = {};
        Text protocolType = {};
        Text protocol = {};
        std::vector<Member> members = {};
        std::int32_t permissions = notAsked;
        void describe(auto& wire)
        {
            wire(error, name, state, protocolType, protocol, members, wire.since(3, permissions));
        }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<Group> groups = {};
        void describe(auto& wire) { wire(wire.since(1, throttleMs), groups); }
    };
};

struct DeleteGroups {
    static constexpr Api api{42, "DeleteGroups", 0, 1};

    struct Request {
        std::vector<Text> groups = {};
        void describe(auto& wire) { wire(groups); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<NamedOutcome> groups = {};
        void describe(auto& wire) { wire(throttleMs, groups); }
    };
};

} // namespace minikafka::wire
