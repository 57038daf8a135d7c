// The requests of a share group's workers, and those of its tool. api/share_protocol.h says what they are for.
#pragma once

#include "core/kafka/protocol/group_messages.h"
#include "core/kafka/protocol/record_messages.h"

namespace minikafka::wire {

struct ShareGroupHeartbeat {
    static constexpr Api api{76, "ShareGroupHeartbeat", 1, 1, 0};

    struct Request {
        Text group = {};
        Text memberId = {};
        std::int32_t memberEpoch = 0;
        NullableText rack = {};
        std::optional<std::vector<Text>> subscribed = {};

        WIRE_FIELDS(group, memberId, memberEpoch, rack, subscribed)
    };
    struct Share {
        ByTopic<std::int32_t, 0> topics = {};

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

struct ShareGroupDescribe {
    static constexpr Api api{77, "ShareGroupDescribe", 1, 1, 0};

    struct Member {
        Text id = {};
        NullableText rack = {};
        std::int32_t epoch = 0;
        Text clientId = {};
        Text host = {};
        std::vector<Text> topics = {};
        ConsumerGroupDescribe::Share assignment = {};

        WIRE_FIELDS(id, rack, epoch, clientId, host, topics, assignment)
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
    struct Request : GroupsRequest<0> {};
    using Response = GroupsAnswer<Group>;
};

struct AcknowledgementBatch {
    Offset firstOffset = 0;
    Offset lastOffset = 0;
    std::vector<std::int8_t> types = {}; ///< One for each offset, or one for all.

    WIRE_FIELDS(firstOffset, lastOffset, types)
};

struct AcknowledgedPartition {
    std::int32_t index = 0;
    std::vector<AcknowledgementBatch> acknowledgements = {};

    WIRE_FIELDS(index, acknowledgements)
};

/// What the two requests of a share session have in common.
struct SessionRequest {
    static constexpr int opening = 0;
    static constexpr int closing = -1;
    static constexpr int firstWithRenew = 2;

    NullableText group = {};
    NullableText memberId = {};
    std::int32_t sessionEpoch = opening; ///< Between those two, it rises by one with each request.
    bool renews = false;
    ByTopic<AcknowledgedPartition, 0> topics = {};
};

/// It can carry the answers for the records of the last fetch, which saves a request.
struct ShareFetch {
    static constexpr Api api{78, "ShareFetch", 1, 2, 0};

    struct Request : SessionRequest {
        std::int32_t maxWaitMs = 0;
        std::int32_t minBytes = 0;
        std::int32_t maxBytes = INT32_MAX;
        std::int32_t maxRecords = 0;
        std::int32_t batchSize = 0;
        std::int8_t acquireMode = 0; ///< 0 is `batch_optimized`, and 1 is `record_limit`.
        ByTopic<std::int32_t, 0> forgotten = {};

        WIRE_FIELDS(group, memberId, sessionEpoch, maxWaitMs, minBytes, maxBytes, maxRecords, batchSize,
                    since(2, acquireMode), since(2, renews), topics, forgotten)
    };
    struct AcquiredRecords {
        Offset firstOffset = 0;
        Offset lastOffset = 0;
        std::int16_t deliveryCount = 0;

        WIRE_FIELDS(firstOffset, lastOffset, deliveryCount)
    };
    struct Data {
        std::int32_t index = 0;
        Code error = Code::None;
        NullableText message = {};
        Code acknowledgeError = Code::None;
        NullableText acknowledgeMessage = {};
        CurrentLeader currentLeader = {};
        Bytes records = {};
        std::vector<AcquiredRecords> acquired = {};

        WIRE_FIELDS(index, error, message, acknowledgeError, acknowledgeMessage, currentLeader, records, acquired)
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        std::int32_t lockDurationMs = 0;
        ByTopic<Data, 0> topics = {};
        std::vector<Node<>> leaders = {};

        WIRE_FIELDS(throttleMs, error, message, lockDurationMs, topics, leaders)
    };
};

struct ShareAcknowledge {
    static constexpr Api api{79, "ShareAcknowledge", 1, 2, 0};

    struct Request : SessionRequest {
        WIRE_FIELDS(group, memberId, sessionEpoch, since(2, renews), topics)
    };
    struct Outcome {
        std::int32_t index = 0;
        Code error = Code::None;
        NullableText message = {};
        CurrentLeader currentLeader = {};

        WIRE_FIELDS(index, error, message, currentLeader)
    };
    struct Response {
        std::int32_t throttleMs = 0;
        Code error = Code::None;
        NullableText message = {};
        std::int32_t lockDurationMs = 0;
        ByTopic<Outcome, 0> topics = {};
        std::vector<Node<>> leaders = {};

        WIRE_FIELDS(throttleMs, error, message, since(2, lockDurationMs), topics, leaders)
    };
};

/// The answers about a share group's offsets give both the name and the id of a topic.
template <class Partition>
struct NamedTopic {
    Text name = {};
    TopicId topicId = {};
    std::vector<Partition> partitions = {};

    WIRE_FIELDS(name, topicId, partitions)
};

template <class Topic>
struct ShareOffsetsChanged {
    std::int32_t throttleMs = 0;
    Code error = Code::None;
    NullableText message = {};
    std::vector<Topic> topics = {};

    WIRE_FIELDS(throttleMs, error, message, topics)
};

struct DescribeShareGroupOffsets {
    static constexpr Api api{90, "DescribeShareGroupOffsets", 0, 1, 0};

    struct Question {
        Text group = {};
        std::optional<ByTopic<std::int32_t>> topics = {}; ///< Null stands for all that the group reads.

        WIRE_FIELDS(group, topics)
    };
    struct Request {
        std::vector<Question> groups = {};

        WIRE_FIELDS(groups)
    };
    struct Progress {
        std::int32_t index = 0;
        Offset startOffset = -1;
        std::int32_t leaderEpoch = 0;
        std::int64_t lag = -1;
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(index, startOffset, leaderEpoch, since(1, lag), error, message)
    };
    struct Group {
        Text name = {};
        std::vector<NamedTopic<Progress>> topics = {};
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(name, topics, error, message)
    };
    using Response = GroupsAnswer<Group>;
};

struct AlterShareGroupOffsets {
    static constexpr Api api{91, "AlterShareGroupOffsets", 0, 0, 0};

    struct Start {
        std::int32_t index = 0;
        Offset startOffset = 0;

        WIRE_FIELDS(index, startOffset)
    };
    struct Request {
        Text group = {};
        ByTopic<Start> topics = {};

        WIRE_FIELDS(group, topics)
    };
    using Response = ShareOffsetsChanged<NamedTopic<PartitionResult<0>>>;
};

struct DeleteShareGroupOffsets {
    static constexpr Api api{92, "DeleteShareGroupOffsets", 0, 0, 0};

    struct Name {
        Text name = {};

        WIRE_FIELDS(name)
    };
    struct Request {
        Text group = {};
        std::vector<Name> names = {};

        WIRE_FIELDS(group, names)
    };
    struct Outcome {
        Text name = {};
        TopicId topicId = {};
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(name, topicId, error, message)
    };
    using Response = ShareOffsetsChanged<Outcome>;
};

} // namespace minikafka::wire
