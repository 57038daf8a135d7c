// The requests that find a partition's leader, and that write and read records. Each `api` gives the versions that we
// support. Except for ApiVersions, they end before the first flexible version, because no client needs a later one.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct ApiVersions {
    static constexpr Api api{18, "ApiVersions", 0, 3, 3};

    struct Request {
        Text software = {};
        Text softwareVersion = {};
        void describe(auto& wire) { wire(wire.since(3, software), wire.since(3, softwareVersion)); }
    };
    struct Range {
        std::int16_t key = 0;
        std::int16_t lowest = 0;
        std::int16_t highest = 0;
        void describe(auto& wire) { wire(key, lowest, highest); }
    };
    struct Response {
        Code error = Code::None;
        std::vector<Range> ranges = {};
        std::int32_t throttleMs = 0;
        void describe(auto& wire) { wire(error, ranges, wire.since(1, throttleMs)); }
    };
};

struct SaslHandshake {
    static constexpr Api api{17, "SaslHandshake", 0, 1};

    struct Request {
        Text mechanism = {};
        void describe(auto& wire) { wire(mechanism); }
    };
    struct Response {
        Code error = Code::None;
        std::vector<Text> mechanisms = {};
        void describe(auto& wire) { wire(error, mechanisms); }
    };
};

struct Metadata {
    static constexpr Api api{3, "Metadata", 0, 8};

    struct Request {
        std::optional<std::vector<Text>> topics = {}; ///< Null asks for all; in version 0, so does an empty list.
        bool createsTopics = true;
        bool wantsClusterPermissions = false;
        bool wantsTopicPermissions = false;
        void describe(auto& wire)
        {
            wire(topics, wire.since(4, createsTopics), wire.since(8, wantsClusterPermissions),
                 wire.since(8, wantsTopicPermissions));
        }
    };
    struct Node {
        std::int32_t id = 0;
        Text host = {};
        std::int32_t port = 0;
        NullableText rack = {};
        void describe(auto& wire) { wire(id, host, port, wire.since(1, rack)); }
    };
    struct Partition {
        Code error = Code::None;
        std::int32_t index = 0;
        std::int32_t leader = -1;
        std::int32_t leaderEpoch = -1;
        std::vector<std::int32_t> replicas = {};
        std::vector<std::int32_t> inSync = {};
        std::vector<std::int32_t> offline = {};
        void describe(auto& wire)
        {
            wire(error, index, leader, wire.since(7, leaderEpoch), replicas, inSync, wire.since(5, offline));
        }
    };
    struct Topic {
        Code error = Code::None;
        Text name = {};
        bool isInternal = false;
        std::vector<Partition> partitions = {};
        std::int32_t permissions = notAsked;
        void describe(auto& wire)
        {
            wire(error, name, wire.since(1, isInternal), partitions, wire.since(8, permissions));
        }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<Node> brokers = {};
        NullableText clusterId = {};
        std::int32_t controller = -1;
        std::vector<Topic> topics = {};
        std::int32_t permissions = notAsked;
        void describe(auto& wire)
        {
            wire(wire.since(3, throttleMs), brokers, wire.since(2, clusterId), wire.since(1, controller), topics,
                 wire.since(8, permissions));
        }
    };
};

struct InitProducerId {
    static constexpr Api api{22, "InitProducerId", 0, 1};

    struct Request {
        NullableText transactionalId = {};
        std::int32_t transactionTimeoutMs = 0;
        void describe(auto& wire) { wire(transactionalId, transactionTimeoutMs); }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int64_t producerId = -1;
        std::int16_t producerEpoch = -1;
        void describe(auto& wire) { wire(throttleMs, error, producerId, producerEpoch); }
    };
};

struct Produce {
    static constexpr Api api{0, "Produce", 3, 8};

    struct Batch {
        std::int32_t index = 0;
        Bytes records = {};
        void describe(auto& wire) { wire(index, records); }
    };
    struct Request {
        NullableText transactionalId = {};
        std::int16_t acks = -1;
        std::int32_t timeoutMs = 30'000;
        ByTopic<Batch> topics = {};
        void describe(auto& wire) { wire(transactionalId, acks, timeoutMs, topics); }
    };
    struct RecordError {
        std::int32_t index = 0;
        NullableText message = {};
        void describe(auto& wire) { wire(index, message); }
    };
    struct Outcome {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int64_t baseOffset = -1;
        std::int64_t appendTime = -1; ///< Always -1, because we keep the producer's timestamps.
        std::int64_t logStartOffset = -1;
        std::vector<RecordError> recordErrors = {};
        NullableText message = {};
        void describe(auto& wire)
        {
            wire(index, error, baseOffset, appendTime, wire.since(5, logStartOffset), wire.since(8, recordErrors),
                 wire.since(8, message));
        }
    };
    struct Response {
        ByTopic<Outcome> topics = {};
        std::int32_t throttleMs = 0;
        void describe(auto& wire) { wire(topics, throttleMs); }
    };
};

struct Fetch {
    static constexpr Api api{1, "Fetch", 4, 11};

    struct Place {
        std::int32_t index = 0;
        std::int64_t offset = 0;
        std::int32_t maxBytes = 1 << 20;
        std::int32_t leaderEpoch = -1;
        std::int64_t followersLogStart = -1;
        void describe(auto& wire)
        {
            wire(index, wire.since(9, leaderEpoch), offset, wire.since(5, followersLogStart), maxBytes);
        }
    };
    struct Request {
        std::int32_t replicaId = -1;
        std::int32_t maxWaitMs = 0;
        std::int32_t minBytes = 1;
        std::int32_t maxBytes = INT32_MAX;
        std::int8_t isolationLevel = 0;
        std::int32_t sessionId = 0;
        std::int32_t sessionEpoch = -1;
        ByTopic<Place> topics = {};
        ByTopic<std::int32_t> forgotten = {};
        Text rack = {};
        void describe(auto& wire)
        {
            wire(replicaId, maxWaitMs, minBytes, maxBytes, isolationLevel, wire.since(7, sessionId),
                 wire.since(7, sessionEpoch), topics, wire.since(7, forgotten), wire.since(11, rack));
        }
    };
    struct AbortedTransaction {
        std::int64_t producerId = 0;
        std::int64_t firstOffset = 0;
        void describe(auto& wire) { wire(producerId, firstOffset); }
    };
    struct Data {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int64_t highWatermark = -1;
        std::int64_t lastStableOffset = -1; ///< Where a `read_committed` consumer stops.
        std::int64_t logStartOffset = -1;
        std::optional<std::vector<AbortedTransaction>> aborted = {};
        std::int32_t preferredReplica = -1;
        Bytes records = {};
        void describe(auto& wire)
        {
            wire(index, error, highWatermark, lastStableOffset, wire.since(5, logStartOffset), aborted,
                 wire.since(11, preferredReplica), records);
        }
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int32_t sessionId = 0; ///< 0: we have no fetch sessions, so every fetch must list all its partitions.
        ByTopic<Data> topics = {};
        void describe(auto& wire) { wire(throttleMs, wire.since(7, error), wire.since(7, sessionId), topics); }
    };
};

struct ListOffsets {
    static constexpr Api api{2, "ListOffsets", 1, 5};
    static constexpr std::int64_t latest = -1;
    static constexpr std::int64_t earliest = -2;

    struct Question {
        std::int32_t index = 0;
        std::int64_t timestamp = latest;
        std::int32_t leaderEpoch = -1;
        void describe(auto& wire) { wire(index, wire.since(4, leaderEpoch), timestamp); }
    };
    struct Request {
        std::int32_t replicaId = -1;
        std::int8_t isolationLevel = 0;
        ByTopic<Question> topics = {};
        void describe(auto& wire) { wire(replicaId, wire.since(2, isolationLevel), topics); }
    };
    struct Found {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int64_t timestamp = -1;
        std::int64_t offset = -1;
        std::int32_t leaderEpoch = -1;
        void describe(auto& wire) { wire(index, error, timestamp, offset, wire.since(4, leaderEpoch)); }
    };
    using Response = TopicsResponse<OfTopic<Found>, 2>;
};

} // namespace minikafka::wire
