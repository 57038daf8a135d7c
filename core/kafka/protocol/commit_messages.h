// The requests that store, read and delete a group's committed offsets.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct OffsetCommit {
    static constexpr Api api{8, "OffsetCommit", 2, 10, 8};
    static constexpr int firstById = 10;

    struct Commit {
        std::int32_t index = 0;
        std::int64_t offset = 0;
        NullableText metadata = {};
        std::int32_t leaderEpoch = -1;

        WIRE_FIELDS(index, offset, since(6, leaderEpoch), metadata)
    };

    struct Request {
        Text group = {};
        std::int32_t generation = -1; ///< In the newer protocol, the member's epoch.
        Text memberId = {};
        NullableText instanceId = {};
        std::int64_t retentionMs = -1;
        ByTopic<Commit, firstById> topics = {};

        WIRE_FIELDS(group, generation, memberId, since(7, instanceId), until(4, retentionMs), topics)
    };

    using Response = TopicsResponse<OfTopic<PartitionResult<>, firstById>, 3>;
};

/// Up to version 7 it asks about one group, and after that about a list of them.
struct OffsetFetch {
    static constexpr Api api{9, "OffsetFetch", 1, 10, 6};
    static constexpr int firstWithList = 8;
    static constexpr int firstById = 10;

    struct Question {
        Text group = {};
        std::optional<ByTopic<std::int32_t, firstById>> topics = {}; ///< Null asks for all the group's commits.
        NullableText memberId = {};
        std::int32_t memberEpoch = -1;

        WIRE_FIELDS(group, since(9, memberId), since(9, memberEpoch), topics)
    };

    struct Request {
        Text group = {};
        std::optional<ByTopic<std::int32_t, firstById>> topics = {};
        std::vector<Question> groups = {};
        bool requireStable = false;

        WIRE_FIELDS(until(7, group), until(7, topics), since(8, groups), since(7, requireStable))
    };

    struct Commit {
        std::int32_t index = 0;
        std::int64_t offset = -1;
        std::int32_t leaderEpoch = -1;
        NullableText metadata = "";
        Code error = Code::None;

        WIRE_FIELDS(index, offset, since(5, leaderEpoch), metadata, error)
    };

    struct Commits {
        Text group = {};
        ByTopic<Commit, firstById> topics = {};
        Code error = Code::None;

        WIRE_FIELDS(group, topics, error)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        ByTopic<Commit, firstById> topics = {};
        Code error = Code::None;
        std::vector<Commits> groups = {};

        WIRE_FIELDS(since(3, throttleMs), until(7, topics), between(2, 7, error), since(8, groups))
    };
};

struct OffsetDelete {
    static constexpr Api api{47, "OffsetDelete", 0, 0};

    struct Partition {
        std::int32_t index = 0;

        WIRE_FIELDS(index)
    };

    struct Request {
        Text group = {};
        ByTopic<Partition> topics = {};

        WIRE_FIELDS(group, topics)
    };

    struct Response {
        Code error = Code::None;
        std::int32_t throttleMs = 0;
        ByTopic<PartitionResult<>> topics = {};

        WIRE_FIELDS(error, throttleMs, topics)
    };
};

} // namespace minikafka::wire
