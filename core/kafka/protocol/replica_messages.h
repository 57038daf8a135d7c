// The requests with which an operator moves leaders and replicas, and asks where the replicas are stored.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct ElectLeaders {
    static constexpr Api api{43, "ElectLeaders", 0, 2, 2};
    static constexpr std::int8_t preferred = 0;
    static constexpr std::int8_t unclean = 1;

    struct Request {
        std::int8_t electionType = preferred;
        std::optional<ByTopic<std::int32_t>> topics = {}; ///< Null stands for every partition that needs an election.
        std::int32_t timeoutMs = 0;

        WIRE_FIELDS(since(1, electionType), topics, timeoutMs)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        ByTopic<PartitionResult<0>> topics = {};

        WIRE_FIELDS(throttleMs, since(1, error), topics)
    };
};

struct AlterPartitionReassignments {
    static constexpr Api api{45, "AlterPartitionReassignments", 0, 1, 0};

    struct Move {
        std::int32_t index = 0;
        std::optional<std::vector<std::int32_t>> replicas = {}; ///< Null cancels the reassignment.

        WIRE_FIELDS(index, replicas)
    };

    struct Request {
        ByTopic<Move> topics = {};
        std::int32_t timeoutMs = 0;
        bool allowReplicationFactorChange = true;

        WIRE_FIELDS(timeoutMs, since(1, allowReplicationFactorChange), topics)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        bool allowReplicationFactorChange = true;
        Code error = Code::None;
        NullableText message = {};
        ByTopic<PartitionResult<0>> topics = {};

        WIRE_FIELDS(throttleMs, since(1, allowReplicationFactorChange), error, message, topics)
    };
};

struct ListPartitionReassignments {
    static constexpr Api api{46, "ListPartitionReassignments", 0, 0, 0};

    struct Request {
        std::optional<ByTopic<std::int32_t>> topics = {}; ///< Null asks for all.
        std::int32_t timeoutMs = 0;

        WIRE_FIELDS(timeoutMs, topics)
    };

    struct Move {
        std::int32_t index = 0;
        std::vector<std::int32_t> replicas = {};
        std::vector<std::int32_t> adding = {};
        std::vector<std::int32_t> removing = {};

        WIRE_FIELDS(index, replicas, adding, removing)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        ByTopic<Move> topics = {};

        WIRE_FIELDS(throttleMs, error, message, topics)
    };
};

struct DescribeLogDirs {
    static constexpr Api api{35, "DescribeLogDirs", 1, 5, 2};

    struct Request {
        std::optional<ByTopic<std::int32_t>> topics = {}; ///< Null asks for all.

        WIRE_FIELDS(topics)
    };

    struct Replica {
        std::int32_t index = 0;
        std::int64_t sizeBytes = 0;
        std::int64_t offsetLag = 0; ///< How far its end is behind the high watermark.
        bool isFuture = false;

        WIRE_FIELDS(index, sizeBytes, offsetLag, isFuture)
    };

    struct LogDir {
        Code error = Code::None;
        Text path = {};
        ByTopic<Replica> topics = {};
        std::int64_t totalBytes = -1; ///< Here and in `usableBytes`, -1 means unknown.
        std::int64_t usableBytes = -1;
        bool isCordoned = false;

        WIRE_FIELDS(error, path, topics, since(4, totalBytes), since(4, usableBytes), since(5, isCordoned))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<LogDir> logDirs = {};

        WIRE_FIELDS(throttleMs, since(3, error), logDirs)
    };
};

struct AlterReplicaLogDirs {
    static constexpr Api api{34, "AlterReplicaLogDirs", 1, 2, 2};

    struct LogDir {
        Text path = {};
        ByTopic<std::int32_t> topics = {};

        WIRE_FIELDS(path, topics)
    };

    struct Request {
        std::vector<LogDir> logDirs = {};

        WIRE_FIELDS(logDirs)
    };

    using Response = TopicsResponse<OfTopic<PartitionResult<>>>;
};

} // namespace minikafka::wire
