// The requests with which a tool lists, describes and deletes groups.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

/// The request to describe some groups.
template <int firstWithOperations>
struct GroupsRequest {
    std::vector<Text> groups = {};
    bool includeAuthorizedOperations = false;

    WIRE_FIELDS(groups, since(firstWithOperations, includeAuthorizedOperations))
};

template <class Group, int firstThrottled = 0>
struct GroupsAnswer {
    std::int32_t throttleMs = 0;
    std::vector<Group> groups = {};

    WIRE_FIELDS(since(firstThrottled, throttleMs), groups)
};

struct ListGroups {
    static constexpr Api api{16, "ListGroups", 0, 5, 3};

    /// An empty list lets every group through.
    struct Request {
        std::vector<Text> states = {};
        std::vector<Text> types = {};

        WIRE_FIELDS(since(4, states), since(5, types))
    };

    struct Group {
        Text name = {};
        Text protocolType = {};
        Text state = {};
        Text type = {};

        WIRE_FIELDS(name, protocolType, since(4, state), since(5, type))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<Group> groups = {};

        WIRE_FIELDS(since(1, throttleMs), error, groups)
    };
};

/// For classic groups.
struct DescribeGroups {
    static constexpr Api api{15, "DescribeGroups", 0, 6, 5};

    struct Member {
        Text id = {};
        NullableText instanceId = {};
        Text clientId = {};
        Text host = {};
        Bytes subscription = {};
        Bytes assignment = {};

        WIRE_FIELDS(id, since(4, instanceId), clientId, host, subscription, assignment)
    };

    struct Group {
        Code error = Code::None;
        Text name = {};
        Text state = {};
        Text protocolType = {};
        Text protocol = {};
        std::vector<Member> members = {};
        std::int32_t authorizedOperations = notAsked;
        NullableText message = {};

        WIRE_FIELDS(error, since(6, message), name, state, protocolType, protocol, members,
                    since(3, authorizedOperations))
    };

    using Request = GroupsRequest<3>;
    using Response = GroupsAnswer<Group, 1>;
};

/// For groups of the newer protocol.
struct ConsumerGroupDescribe {
    static constexpr Api api{69, "ConsumerGroupDescribe", 0, 1, 0};

    struct Topic {
        TopicId topicId = {};
        Text name = {};
        std::vector<std::int32_t> partitions = {};

        WIRE_FIELDS(topicId, name, partitions)
    };

    struct Share {
        std::vector<Topic> topics = {};

        WIRE_FIELDS(topics)
    };

    struct Member {
        Text id = {};
        NullableText instanceId = {};
        NullableText rack = {};
        std::int32_t epoch = 0;
        Text clientId = {};
        Text host = {};
        std::vector<Text> topics = {};
        NullableText topicPattern = {};
        Share assignment = {};
        Share target = {};
        std::int8_t type = -1; ///< 0 if it speaks the classic protocol, and 1 for the newer one.

        WIRE_FIELDS(id, instanceId, rack, epoch, clientId, host, topics, topicPattern, assignment, target,
                    since(1, type))
    };

    struct Group {
        Code error = Code::None;
        NullableText message = {};
        Text name = {};
        Text state = {};
        std::int32_t groupEpoch = 0;
        std::int32_t assignmentEpoch = 0;
        Text assignor = {};
        std::vector<Member> members = {};
        std::int32_t authorizedOperations = notAsked;

        WIRE_FIELDS(error, message, name, state, groupEpoch, assignmentEpoch, assignor, members, authorizedOperations)
    };

    using Request = GroupsRequest<0>;
    using Response = GroupsAnswer<Group>;
};

struct DeleteGroups {
    static constexpr Api api{42, "DeleteGroups", 0, 3, 2};

    struct Request {
        std::vector<Text> groups = {};

        WIRE_FIELDS(groups)
    };

    struct Outcome {
        Text name = {};
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(name, error, since(3, message))
    };

    using Response = GroupsAnswer<Outcome>;
};

} // namespace minikafka::wire
