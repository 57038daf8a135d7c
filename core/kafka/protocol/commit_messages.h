// The requests that store, read and delete a group's committed offsets.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct PartitionOutcome {
    std::int32_t index = 0;
    Code error = Code::None;
    void describe(auto& wire) { wire(index, error); }
};

struct OffsetCommit {
    static constexpr Api api{8, "OffsetCommit", 2, 7};

    struct Commit {
        std::int32_t index = 0;
        std::int64_t offset = 0;
        NullableText note = {};
        std::int32_t leaderEpoch = -1;
        void describe(auto& wire) { wire(index, offset, wire.since(6, leaderEpoch), note); }
    };
    struct Request {
        Text group = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};
        std::int64_t retentionMs = -1;
        ByTopic<Commit> topics = {};
        void describe(auto& wire)
        {
            wire(group, generation, memberId, wire.since(7, instanceId), wire.until(4, retentionMs), topics);
        }
    };
    using Response = TopicsResponse<OfTopic<PartitionOutcome>, 3>;
};

struct OffsetFetch {
    static constexpr Api api{9, "OffsetFetch", 1, 5};

    struct Request {
        Text group = {};
        std::optional<ByTopic<std::int32_t>> topics = {}; ///< Null asks for all the group's commits.
        void describe(auto& wire) { wire(group, topics); }
    };
    struct Commit {
        std::int32_t index = 0;
        std::int64_t offset = -1;
        std::int32_t leaderEpoch = -1;
        NullableText note = "";
        Code error = Code::None;
        void describe(auto& wire) { wire(index, offset, wire.since(5, leaderEpoch), note, error); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        ByTopic<Commit> topics = {};
        Code error = Code::None;
        void describe(auto& wire) { wire(wire.since(3, throttleMs), topics, wire.since(2, error)); }
    };
};

struct OffsetDelete {
    static constexpr Api api{47, "OffsetDelete", 0, 0};

    struct Partition {
        std::int32_t index = 0;
        void describe(auto& wire) { wire(index); }
    };
    struct Request {
        Text group = {};
        ByTopic<Partition> topics = {};
        void describe(auto& wire) { wire(group, topics); }
    };
    struct Response {
        Code error = Code::None;
        std::int32_t throttleMs = 0;
        ByTopic<PartitionOutcome> topics = {};
        void describe(auto& wire) { wire(error, throttleMs, topics); }
    };
};

} // namespace minikafka::wire
