// The requests of a transactional producer (api/transaction.h), and those with which a tool looks at transactions.
// InitProducerId is in record_messages.h.
//
// A Kafka 4 broker offers the feature `transaction.version` 2. A client that knows it sends no AddPartitionsToTxn and
// no AddOffsetsToTxn: the newest versions of Produce and TxnOffsetCommit add their partitions themselves.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

/// Only brokers send the versions from 4 on.
struct AddPartitionsToTxn {
    static constexpr Api api{24, "AddPartitionsToTxn", 0, 3, 3};

    struct Request {
        Text transactionalId = {};
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        ByTopic<std::int32_t> topics = {};
        WIRE_FIELDS(transactionalId, producerId, producerEpoch, topics)
    };

    using Response = TopicsResponse<OfTopic<PartitionResult<>>>;
};

struct AddOffsetsToTxn {
    static constexpr Api api{25, "AddOffsetsToTxn", 0, 4, 3};

    struct Request {
        Text transactionalId = {};
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        Text group = {};
        WIRE_FIELDS(transactionalId, producerId, producerEpoch, group)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        WIRE_FIELDS(throttleMs, error)
    };
};

struct EndTxn {
    static constexpr Api api{26, "EndTxn", 0, 5, 3};
    static constexpr int firstToRaiseEpoch = 5;

    struct Request {
        Text transactionalId = {};
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        bool commits = false;
        WIRE_FIELDS(transactionalId, producerId, producerEpoch, commits)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::int64_t producerId = -1;
        std::int16_t producerEpoch = -1;
        WIRE_FIELDS(throttleMs, error, since(5, producerId), since(5, producerEpoch))
    };
};

/// In Kafka, a coordinator sends it to the leaders. Here only `kafka-transactions abort` does.
struct WriteTxnMarkers {
    static constexpr Api api{27, "WriteTxnMarkers", 1, 2, 1};

    struct Marker {
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        bool commits = false;
        ByTopic<std::int32_t> topics = {};
        std::int32_t coordinatorEpoch = 0;
        std::int8_t transactionVersion = 0;
        WIRE_FIELDS(producerId, producerEpoch, commits, topics, coordinatorEpoch, since(2, transactionVersion))
    };

    struct Request {
        std::vector<Marker> markers = {};
        WIRE_FIELDS(markers)
    };

    struct Written {
        std::int64_t producerId = 0;
        ByTopic<PartitionResult<>> topics = {};
        WIRE_FIELDS(producerId, topics)
    };

    struct Response {
        std::vector<Written> markers = {};
        WIRE_FIELDS(markers)
    };
};

struct TxnOffsetCommit {
    static constexpr Api api{28, "TxnOffsetCommit", 0, 6, 3};
    static constexpr int firstToAddItself = 5;
    static constexpr int firstById = 6;

    struct Commit {
        std::int32_t index = 0;
        std::int64_t offset = 0;
        NullableText metadata = {};
        std::int32_t leaderEpoch = -1;
        WIRE_FIELDS(index, offset, since(2, leaderEpoch), metadata)
    };

    struct Request {
        Text transactionalId = {};
        Text group = {};
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        ByTopic<Commit, firstById> topics = {};
        std::int32_t generation = -1;
        Text memberId = {};
        NullableText instanceId = {};
        WIRE_FIELDS(transactionalId, group, producerId, producerEpoch, since(3, generation), since(3, memberId),
                    since(3, instanceId), topics)
    };

    using Response = TopicsResponse<OfTopic<PartitionResult<>, firstById>>;
};

struct DescribeProducers {
    static constexpr Api api{61, "DescribeProducers", 0, 0, 0};

    struct Request {
        ByTopic<std::int32_t> topics = {};
        WIRE_FIELDS(topics)
    };

    struct Producer {
        std::int64_t producerId = 0;
        std::int32_t producerEpoch = 0;
        std::int32_t lastSequence = -1;
        std::int64_t lastTimestamp = -1;
        std::int32_t coordinatorEpoch = -1;
        std::int64_t transactionStartOffset = -1;
        WIRE_FIELDS(producerId, producerEpoch, lastSequence, lastTimestamp, coordinatorEpoch, transactionStartOffset)
    };

    struct Producers {
        std::int32_t index = 0;
        Code error = Code::None;
        NullableText message = {};
        std::vector<Producer> producers = {};
        WIRE_FIELDS(index, error, message, producers)
    };

    using Response = TopicsResponse<OfTopic<Producers>>;
};

struct DescribeTransactions {
    static constexpr Api api{65, "DescribeTransactions", 0, 0, 0};

    struct Request {
        std::vector<Text> transactionalIds = {};
        WIRE_FIELDS(transactionalIds)
    };

    struct Transaction {
        Code error = Code::None;
        Text transactionalId = {};
        Text state = {};
        std::int32_t timeoutMs = 0;
        std::int64_t startTime = 0;
        std::int64_t producerId = 0;
        std::int16_t producerEpoch = 0;
        ByTopic<std::int32_t> topics = {};
        WIRE_FIELDS(error, transactionalId, state, timeoutMs, startTime, producerId, producerEpoch, topics)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        std::vector<Transaction> transactions = {};
        WIRE_FIELDS(throttleMs, transactions)
    };
};

struct ListTransactions {
    static constexpr Api api{66, "ListTransactions", 0, 2, 0};

    /// An empty filter lets everything pass.
    struct Request {
        std::vector<Text> states = {};
        std::vector<std::int64_t> producerIds = {};
        std::int64_t longerThanMs = -1;
        NullableText idPattern = {};
        WIRE_FIELDS(states, producerIds, since(1, longerThanMs), since(2, idPattern))
    };

    struct Transaction {
        Text transactionalId = {};
        std::int64_t producerId = 0;
        Text state = {};
        WIRE_FIELDS(transactionalId, producerId, state)
    };

    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        std::vector<Text> unknownStates = {};
        std::vector<Transaction> transactions = {};
        WIRE_FIELDS(throttleMs, error, unknownStates, transactions)
    };
};

} // namespace minikafka::wire
