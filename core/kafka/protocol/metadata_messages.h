// The requests that describe the cluster: its brokers, and who leads each partition.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct Metadata {
    static constexpr Api api{3, "Metadata", 0, 13, 9};

    struct Wanted {
        NullableText name = {};
        TopicId topicId = {};

        WIRE_FIELDS(since(10, topicId), name)
    };

    struct Request {
        std::optional<std::vector<Wanted>> topics = {}; ///< Null asks for all; in version 0, so does an empty list.
        bool allowAutoTopicCreation = true;
        bool includeClusterAuthorizedOperations = false;
        bool includeTopicAuthorizedOperations = false;

        WIRE_FIELDS(topics, since(4, allowAutoTopicCreation), between(8, 10, includeClusterAuthorizedOperations),
                    since(8, includeTopicAuthorizedOperations))
    };

    struct Partition {
        Code error = Code::None;
        std::int32_t index = 0;
        std::int32_t leader = -1;
        std::int32_t leaderEpoch = -1;
        std::vector<std::int32_t> replicas = {};
        std::vector<std::int32_t> isr = {};
        std::vector<std::int32_t> offline = {};

        WIRE_FIELDS(error, index, leader, since(7, leaderEpoch), replicas, isr, since(5, offline))
    };

    struct Topic {
        Code error = Code::None;
        NullableText name = {};
        TopicId topicId = {};
        bool isInternal = false;
        std::vector<Partition> partitions = {};
        std::int32_t authorizedOperations = notAsked;

        WIRE_FIELDS(error, name, since(10, topicId), since(1, isInternal), partitions, since(8, authorizedOperations))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<Node<1>> brokers = {};
        NullableText clusterId = {};
        std::int32_t controller = -1;
        std::vector<Topic> topics = {};
        std::int32_t authorizedOperations = notAsked;
        Code error = Code::None;

        WIRE_FIELDS(since(3, throttleMs), brokers, since(2, clusterId), since(1, controller), topics,
                    between(8, 10, authorizedOperations), since(13, error))
    };
};

/// What `kafka-topics --describe` sends. It is like Metadata, in pages, and with the eligible leader replicas.
struct DescribeTopicPartitions {
    static constexpr Api api{75, "DescribeTopicPartitions", 0, 0, 0};

    struct Wanted {
        Text name = {};

        WIRE_FIELDS(name)
    };

    struct Cursor {
        Text topic = {};
        std::int32_t partition = 0;

        WIRE_FIELDS(topic, partition)
    };

    struct Request {
        std::vector<Wanted> topics = {}; ///< An empty list asks for all.
        std::int32_t partitionLimit = 2'000;
        std::optional<Cursor> cursor = {};

        WIRE_FIELDS(topics, partitionLimit, cursor)
    };

    struct Partition : Metadata::Partition {
        std::vector<std::int32_t> eligible = {};
        std::vector<std::int32_t> lastKnownEligible = {};

        WIRE_FIELDS(error, index, leader, leaderEpoch, replicas, isr, eligible, lastKnownEligible, offline)
    };

    struct Topic {
        Code error = Code::None;
        NullableText name = {};
        TopicId topicId = {};
        bool isInternal = false;
        std::vector<Partition> partitions = {};
        std::int32_t authorizedOperations = notAsked;

        WIRE_FIELDS(error, name, topicId, isInternal, partitions, authorizedOperations)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<Topic> topics = {};
        std::optional<Cursor> nextCursor = {};

        WIRE_FIELDS(throttleMs, topics, nextCursor)
    };
};

struct DescribeCluster {
    static constexpr Api api{60, "DescribeCluster", 0, 2, 0};
    static constexpr std::int8_t brokerEndpoints = 1;
    static constexpr std::int8_t controllerEndpoints = 2;

    struct Request {
        bool includeAuthorizedOperations = false;
        std::int8_t endpointType = brokerEndpoints;
        bool includeFencedBrokers = false;

        WIRE_FIELDS(includeAuthorizedOperations, since(1, endpointType), since(2, includeFencedBrokers))
    };

    struct Broker : Node<> {
        bool isFenced = false; ///< It is stopped.

        WIRE_FIELDS(id, host, port, rack, since(2, isFenced))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        std::int8_t endpointType = brokerEndpoints;
        Text clusterId = {};
        std::int32_t controller = -1;
        std::vector<Broker> brokers = {};
        std::int32_t authorizedOperations = notAsked;

        WIRE_FIELDS(throttleMs, error, message, since(1, endpointType), clusterId, controller, brokers,
                    authorizedOperations)
    };
};

} // namespace minikafka::wire
