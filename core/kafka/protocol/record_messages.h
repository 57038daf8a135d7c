// The requests that write and read records.
#pragma once

#include "core/kafka/log/transaction_index.h"
#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

/// With NOT_LEADER_OR_FOLLOWER, the broker names the leader, so that the client need not ask for Metadata first.
struct CurrentLeader {
    std::int32_t id = -1;
    std::int32_t epoch = -1;

    WIRE_FIELDS(id, epoch)
};

struct InitProducerId {
    static constexpr Api api{22, "InitProducerId", 0, 5, 2};

    struct Request {
        NullableText transactionalId = {};
        std::int32_t transactionTimeoutMs = 0;
        std::int64_t producerId = -1;
        std::int16_t producerEpoch = -1;

        WIRE_FIELDS(transactionalId, transactionTimeoutMs, since(3, producerId), since(3, producerEpoch))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int64_t producerId = -1;
        std::int16_t producerEpoch = -1;

        WIRE_FIELDS(throttleMs, error, producerId, producerEpoch)
    };
};

struct Produce {
    static constexpr Api api{0, "Produce", 3, 13, 9};
    static constexpr int firstToAddItself = 12; ///< A transactional write adds its partition to the transaction.
    static constexpr int firstById = 13;

    struct Batch {
        std::int32_t index = 0;
        Bytes records = {};

        WIRE_FIELDS(index, records)
    };

    struct Request {
        NullableText transactionalId = {};
        std::int16_t acks = -1;
        std::int32_t timeoutMs = 30'000;
        ByTopic<Batch, firstById> topics = {};

        WIRE_FIELDS(transactionalId, acks, timeoutMs, topics)
    };

    struct RecordError {
        std::int32_t index = 0;
        NullableText message = {};

        WIRE_FIELDS(index, message)
    };

    struct Outcome {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int64_t baseOffset = -1;
        std::int64_t logAppendTime = -1; ///< -1 if the records keep their producer's timestamps.
        std::int64_t logStartOffset = -1;
        std::vector<RecordError> recordErrors = {};
        NullableText message = {};
        std::optional<CurrentLeader> currentLeader = {};

        WIRE_FIELDS(index, error, baseOffset, logAppendTime, since(5, logStartOffset), since(8, recordErrors),
                    since(8, message), tagged(0, 10, currentLeader))
    };

    struct Response {
        ByTopic<Outcome, firstById> topics = {};
        std::int32_t throttleMs = 0;
        std::optional<std::vector<Node<>>> leaders = {};

        WIRE_FIELDS(topics, throttleMs, tagged(0, 10, leaders))
    };
};

[[nodiscard]] inline Isolation isolationOf(std::int8_t level)
{
    return level == 0 ? Isolation::ReadUncommitted : Isolation::ReadCommitted;
}

struct Fetch {
    static constexpr Api api{1, "Fetch", 4, 18, 12};
    static constexpr int firstById = 13;

    struct Place {
        std::int32_t index = 0;
        std::int64_t offset = 0;
        std::int32_t maxBytes = 1 << 20;
        std::int32_t leaderEpoch = -1;
        std::int32_t lastFetchedEpoch = -1; ///< That of the record before `offset`, if the client wants it checked.
        std::int64_t followersLogStart = -1;

        WIRE_FIELDS(index, since(9, leaderEpoch), offset, since(12, lastFetchedEpoch), since(5, followersLogStart),
                    maxBytes)
    };

    struct Request {
        std::int32_t replicaId = -1;
        std::int32_t maxWaitMs = 0;
        std::int32_t minBytes = 1;
        std::int32_t maxBytes = INT32_MAX;
        std::int8_t isolationLevel = 0;
        std::int32_t sessionId = 0;
        std::int32_t sessionEpoch = -1;
        ByTopic<Place, firstById> topics = {};
        ByTopic<std::int32_t, firstById> forgotten = {};
        Text rack = {};

        WIRE_FIELDS(until(14, replicaId), maxWaitMs, minBytes, maxBytes, isolationLevel, since(7, sessionId),
                    since(7, sessionEpoch), topics, since(7, forgotten), since(11, rack))
    };

    struct AbortedTransaction {
        std::int64_t producerId = 0;
        std::int64_t firstOffset = 0;

        WIRE_FIELDS(producerId, firstOffset)
    };

    struct DivergingEpoch {
        std::int32_t epoch = -1;
        std::int64_t endOffset = -1;

        WIRE_FIELDS(epoch, endOffset)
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
        std::optional<DivergingEpoch> divergingEpoch = {}; ///< The client has records that this log does not.
        std::optional<CurrentLeader> currentLeader = {};

        WIRE_FIELDS(index, error, highWatermark, lastStableOffset, since(5, logStartOffset), aborted,
                    since(11, preferredReplica), records, tagged(0, 12, divergingEpoch), tagged(1, 12, currentLeader))
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int32_t sessionId = 0; ///< 0: we have no fetch sessions, so every fetch must list all its partitions.
        ByTopic<Data, firstById> topics = {};
        std::optional<std::vector<Node<>>> leaders = {};

        WIRE_FIELDS(throttleMs, since(7, error), since(7, sessionId), topics, tagged(0, 16, leaders))
    };
};

struct ListOffsets {
    static constexpr Api api{2, "ListOffsets", 1, 11, 6};

    // The timestamps that stand for something else.
    static constexpr std::int64_t latest = -1;
    static constexpr std::int64_t earliest = -2;
    static constexpr std::int64_t maxTimestamp = -3;
    static constexpr std::int64_t earliestLocal = -4; ///< This and the two below it are about tiered storage.
    static constexpr std::int64_t earliestPendingUpload = -6;

    struct Question {
        std::int32_t index = 0;
        std::int64_t timestamp = latest;
        std::int32_t leaderEpoch = -1;

        WIRE_FIELDS(index, since(4, leaderEpoch), timestamp)
    };

    struct Request {
        std::int32_t replicaId = -1;
        std::int8_t isolationLevel = 0;
        ByTopic<Question> topics = {};
        std::int32_t timeoutMs = 0;

        WIRE_FIELDS(replicaId, since(2, isolationLevel), topics, since(10, timeoutMs))
    };

    struct Found {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int64_t timestamp = -1;
        std::int64_t offset = -1;
        std::int32_t leaderEpoch = -1;

        WIRE_FIELDS(index, error, timestamp, offset, since(4, leaderEpoch))
    };

    using Response = TopicsResponse<OfTopic<Found>, 2>;
};

struct OffsetForLeaderEpoch {
    static constexpr Api api{23, "OffsetForLeaderEpoch", 2, 4, 4};

    struct Question {
        std::int32_t index = 0;
        std::int32_t leaderEpoch = 0; ///< That of the last record that the client has read.
        std::int32_t currentLeaderEpoch = -1;

        WIRE_FIELDS(index, currentLeaderEpoch, leaderEpoch)
    };

    struct Request {
        ByTopic<Question> topics = {};
        std::int32_t replicaId = -1;

        WIRE_FIELDS(since(3, replicaId), topics)
    };

    struct End {
        std::int32_t index = 0;
        Code error = Code::None;
        std::int32_t leaderEpoch = -1;
        std::int64_t endOffset = -1;

        WIRE_FIELDS(error, index, leaderEpoch, endOffset)
    };

    using Response = TopicsResponse<OfTopic<End>>;
};

} // namespace minikafka::wire
