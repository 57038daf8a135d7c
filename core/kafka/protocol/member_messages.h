// The requests of a group's members. api/group_protocol.h and api/consumer_heartbeat.h explain how they work together.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct NamedBytes {
    Text name = {};
    Bytes bytes = {};

    WIRE_FIELDS(name, bytes)
};

/// Up to version 3 it asks about one key, and after that about a list of them.
struct FindCoordinator {
    static constexpr Api api{10, "FindCoordinator", 0, 6, 3};
    static constexpr int firstWithList = 4;

    struct Request {
        Text key = {};
        std::int8_t keyType = 0; ///< 0 for a group, 1 for a transaction, 2 for a share group's partition.
        std::vector<Text> keys = {};

        WIRE_FIELDS(until(3, key), since(1, keyType), since(4, keys))
    };

    struct Coordinator {
        Text key = {};
        std::int32_t broker = -1;
        Text host = {};
        std::int32_t port = -1;
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(key, broker, host, port, error, message)
    };

    struct Response : Coordinator {
        std::int32_t throttleMs = 0;
        std::vector<Coordinator> coordinators = {};

        WIRE_FIELDS(since(1, throttleMs), until(3, error), between(1, 3, message), until(3, broker), until(3, host),
                    until(3, port), since(4, coordinators))
    };
};

struct JoinGroup {
    static constexpr Api api{11, "JoinGroup", 0, 9, 6};

    struct Request {
        Text group = {};
        std::int32_t sessionTimeoutMs = 45'000;
        std::int32_t rebalanceTimeoutMs = -1;
        Text memberId = {};
        NullableText instanceId = {};
        Text protocolType = "consumer";
        std::vector<NamedBytes> protocols = {};
        NullableText reason = {};

        WIRE_FIELDS(group, sessionTimeoutMs, since(1, rebalanceTimeoutMs), memberId, since(5, instanceId), protocolType,
                    protocols, since(8, reason))
    };

    struct Member {
        Text id = {};
        NullableText instanceId = {};
        Bytes subscription = {};

        WIRE_FIELDS(id, since(5, instanceId), subscription)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int32_t generation = -1;
        NullableText protocolType = {};
        NullableText protocol = {}; ///< It may be null only from version 7 on.
        Text leader = {};
        bool skipAssignment = false;
        Text memberId = {};
        std::vector<Member> members = {};

        WIRE_FIELDS(since(2, throttleMs), error, generation, since(7, protocolType), protocol, leader,
                    since(9, skipAssignment), memberId, members)
    };
};

struct SyncGroup {
    static constexpr Api api{14, "SyncGroup", 0, 5, 4};

    struct Request {
        Text group = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};
        std::vector<NamedBytes> assignments = {};
        NullableText protocolType = {};
        NullableText protocol = {};

        WIRE_FIELDS(group, generation, memberId, since(3, instanceId), since(5, protocolType), since(5, protocol),
                    assignments)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        Bytes assignment = {};
        NullableText protocolType = {};
        NullableText protocol = {};

        WIRE_FIELDS(since(1, throttleMs), error, since(5, protocolType), since(5, protocol), assignment)
    };
};

struct Heartbeat {
    static constexpr Api api{12, "Heartbeat", 0, 4, 4};

    struct Request {
        Text group = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};

        WIRE_FIELDS(group, generation, memberId, since(3, instanceId))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;

        WIRE_FIELDS(since(1, throttleMs), error)
    };
};

struct LeaveGroup {
    static constexpr Api api{13, "LeaveGroup", 0, 5, 4};

    struct Leaver {
        Text id = {};
        NullableText instanceId = {};
        NullableText reason = {};

        WIRE_FIELDS(id, instanceId, since(5, reason))
    };

    struct Request {
        Text group = {};
        Text memberId = {};
        std::vector<Leaver> members = {};

        WIRE_FIELDS(group, until(2, memberId), since(3, members))
    };

    struct Outcome {
        Text id = {};
        NullableText instanceId = {};
        Code error = Code::None;

        WIRE_FIELDS(id, instanceId, error)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<Outcome> members = {};

        WIRE_FIELDS(since(1, throttleMs), error, since(3, members))
    };
};

struct ConsumerGroupHeartbeat {
    static constexpr Api api{68, "ConsumerGroupHeartbeat", 0, 1, 0};

    using Partitions = ByTopic<std::int32_t, 0>;

    /// A field that is null, or -1, is the same as in the member's last heartbeat.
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
        std::optional<Partitions> owned = {};

        WIRE_FIELDS(group, memberId, memberEpoch, instanceId, rack, rebalanceTimeoutMs, topics, since(1, topicPattern),
                    assignor, owned)
    };

    struct Share {
        Partitions topics = {};

        WIRE_FIELDS(topics)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        NullableText memberId = {};
        std::int32_t memberEpoch = 0;
        std::int32_t heartbeatIntervalMs = 0;
        std::optional<Share> assignment = {};

        WIRE_FIELDS(throttleMs, error, message, memberId, memberEpoch, heartbeatIntervalMs, assignment)
    };
};

} // namespace minikafka::wire
