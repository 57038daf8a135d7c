// The requests that create, grow and delete topics, and that delete their oldest records.
#pragma once

#include "core/kafka/protocol/config_messages.h"

namespace minikafka::wire {

/// The request to create topics, or to add partitions to them.
template <class Topic>
struct TopicsRequest {
    std::vector<Topic> topics = {};
    std::int32_t timeoutMs = 0;
    bool validateOnly = false;

    WIRE_FIELDS(topics, timeoutMs, validateOnly)
};

struct CreateTopics {
    static constexpr Api api{19, "CreateTopics", 2, 7, 5};

    struct Replicas {
        std::int32_t index = 0;
        std::vector<std::int32_t> brokers = {};

        WIRE_FIELDS(index, brokers)
    };

    struct Topic {
        Text name = {};
        std::int32_t partitions = -1; ///< Here and in `replicas`, -1 means the broker's default.
        std::int16_t replicas = -1;
        std::vector<Replicas> assignments = {}; ///< In place of those two numbers.
        std::vector<Setting> configs = {};

        WIRE_FIELDS(name, partitions, replicas, assignments, configs)
    };

    struct Config : Setting {
        bool isReadOnly = false;
        std::int8_t source = byDefault;
        bool isSensitive = false;

        WIRE_FIELDS(name, value, isReadOnly, source, isSensitive)
    };

    struct Outcome {
        Text name = {};
        Code error = Code::None;
        NullableText message = {};
        TopicId topicId = {};
        std::int32_t partitions = -1;
        std::int16_t replicas = -1;
        std::vector<Config> configs = {};

        WIRE_FIELDS(name, since(7, topicId), error, message, since(5, partitions), since(5, replicas),
                    since(5, configs))
    };

    using Request = TopicsRequest<Topic>;
    using Response = TopicsResponse<Outcome>;
};

struct CreatePartitions {
    static constexpr Api api{37, "CreatePartitions", 0, 3, 2};

    struct Replicas {
        std::vector<std::int32_t> brokers = {};

        WIRE_FIELDS(brokers)
    };

    struct Topic {
        Text name = {};
        std::int32_t count = 0;
        std::optional<std::vector<Replicas>> assignments = {}; ///< One for each new partition.

        WIRE_FIELDS(name, count, assignments)
    };

    struct Outcome {
        Text name = {};
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(name, error, message)
    };

    using Request = TopicsRequest<Topic>;
    using Response = TopicsResponse<Outcome>;
};

struct DeleteTopics {
    static constexpr Api api{20, "DeleteTopics", 1, 6, 4};

    /// By its name, or by its id.
    struct Wanted {
        NullableText name = {};
        TopicId topicId = {};

        WIRE_FIELDS(name, topicId)
    };

    struct Request {
        std::vector<Text> names = {};
        std::int32_t timeoutMs = 0;
        std::vector<Wanted> topics = {};

        WIRE_FIELDS(since(6, topics), until(5, names), timeoutMs)
    };

    struct Outcome : Wanted {
        Code error = Code::None;
        NullableText message = {};

        WIRE_FIELDS(name, since(6, topicId), error, since(5, message))
    };

    using Response = TopicsResponse<Outcome>;
};

struct DeleteRecords {
    static constexpr Api api{21, "DeleteRecords", 0, 2, 2};

    struct Cut {
        std::int32_t index = 0;
        std::int64_t before = -1; ///< Delete the records before this offset. -1 means the high watermark.

        WIRE_FIELDS(index, before)
    };

    struct Request {
        ByTopic<Cut> topics = {};
        std::int32_t timeoutMs = 0;

        WIRE_FIELDS(topics, timeoutMs)
    };

    struct Outcome {
        std::int32_t index = 0;
        std::int64_t logStartOffset = -1;
        Code error = Code::None;

        WIRE_FIELDS(index, logStartOffset, error)
    };

    using Response = TopicsResponse<OfTopic<Outcome>>;
};

} // namespace minikafka::wire
