// The requests that manage topics and their settings.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct Setting {
    Text name = {};
    NullableText value = {};
    void describe(auto& wire) { wire(name, value); }
};

struct TopicOutcome {
    Text name = {};
    Code error = Code::None;
    NullableText message = {};
    void describe(auto& wire) { wire(name, error, message); }
};

/// The request to create topics, or to add partitions to them.
template <class Topic>
struct TopicsRequest {
    std::vector<Topic> topics = {};
    std::int32_t timeoutMs = 0;
    bool onlyValidates = false;
    void describe(auto& wire) { wire(topics, timeoutMs, onlyValidates); }
};

struct CreateTopics {
    static constexpr Api api{19, "CreateTopics", 2, 4};

    struct Placement {
        std::int32_t index = 0;
        std::vector<std::int32_t> brokers = {};
        void describe(auto& wire) { wire(index, brokers); }
    };
    struct Topic {
        Text name = {};
        std::int32_t partitions = -1; ///< Here and in `replicas`, -1 means the broker's default.
        std::int16_t replicas = -1;
        std::vector<Placement> placements = {};
        std::vector<Setting> settings = {};
        void describe(auto& wire) { wire(name, partitions, replicas, placements, settings); }
    };
    using Request = TopicsRequest<Topic>;
    using Response = TopicsResponse<TopicOutcome>;
};

struct CreatePartitions {
    static constexpr Api api{37, "CreatePartitions", 0, 1};

    struct Topic {
        Text name = {};
        std::int32_t count = 0;
        std::optional<std::vector<std::vector<std::int32_t>>> placements = {};
        void describe(auto& wire) { wire(name, count, placements); }
    };
    using Request = TopicsRequest<Topic>;
    using Response = TopicsResponse<TopicOutcome>;
};

struct DeleteTopics {
    static constexpr Api api{20, "DeleteTopics", 1, 3};

    struct Request {
        std::vector<Text> topics = {};
        std::int32_t timeoutMs = 0;
        void describe(auto& wire) { wire(topics, timeoutMs); }
    };
    using Response = TopicsResponse<NamedOutcome>;
};

struct DeleteRecords {
    static constexpr Api api{21, "DeleteRecords", 0, 1};

    struct Cut {
        std::int32_t index = 0;
        std::int64_t before = -1; ///< Delete the records before this offset. -1 means the high watermark.
        void describe(auto& wire) { wire(index, before); }
    };
    struct Request {
        ByTopic<Cut> topics = {};
        std::int32_t timeoutMs = 0;
        void describe(auto& wire) { wire(topics, timeoutMs); }
    };
    struct Outcome {
        std::int32_t index = 0;
        std::int64_t logStartOffset = -1;
        Code error = Code::None;
        void describe(auto& wire) { wire(index, logStartOffset, error); }
    };
    using Response = TopicsResponse<OfTopic<Outcome>>;
};

/// Something that has settings: a topic or a broker.
struct Resource {
    static constexpr std::int8_t topic = 2;
    static constexpr std::int8_t broker = 4;

    std::int8_t type = topic;
    Text name = {};
};

template <class Entry>
struct ResourcesResponse {
    std::int32_t throttleMs = 0;
    std::vector<Entry> resources = {};
    void describe(auto& wire) { wire(throttleMs, resources); }
};

struct DescribeConfigs {
    static constexpr Api api{32, "DescribeConfigs", 1, 3};

    struct Question {
        Resource resource = {};
        std::optional<std::vector<Text>> names = {};
        void describe(auto& wire) { wire(resource.type, resource.name, names); }
    };
    struct Request {
        std::vector<Question> resources = {};
        bool wantsSynonyms = false;
        bool wantsDocumentation = false;
        void describe(auto& wire) { wire(resources, wantsSynonyms, wire.since(3, wantsDocumentation)); }
    };
    enum class Source : std::int8_t { Topic = 1, Default = 5 };
    struct Synonym {
        Setting setting = {};
        Source source = Source::Default;
        void describe(auto& wire) { wire(setting.name, setting.value, source); }
    };
    struct Entry {
        Setting setting = {};
        bool isReadOnly = false;
        Source source = Source::Default;
        bool isSensitive = false;
        std::vector<Synonym> synonyms = {};
        std::int8_t type = 0; ///< 0 means that the setting's type is unknown.
        NullableText documentation = {};
        void describe(auto& wire)
        {
            wire(setting.name, setting.value, isReadOnly, source, isSensitive, synonyms, wire.since(3, type),
                 wire.since(3, documentation));
        }
    };
    struct Description {
        Code error = Code::None;
        NullableText message = {};
        Resource resource = {};
        std::vector<Entry> entries = {};
        void describe(auto& wire) { wire(error, message, resource.type, resource.name, entries); }
    };
    using Response = ResourcesResponse<Description>;
};

/// The two requests that change settings differ only in how they describe one edit.
template <class Edit>
struct AlterRequest {
    struct Change {
        Resource resource = {};
        std::vector<Edit> edits = {};
        void describe(auto& wire) { wire(resource.type, resource.name, edits); }
    };

    std::vector<Change> resources = {};
    bool onlyValidates = false;
    void describe(auto& wire) { wire(resources, onlyValidates); }
};

struct AlteredResource {
    Code error = Code::None;
    NullableText message = {};
    Resource resource = {};
    void describe(auto& wire) { wire(error, message, resource.type, resource.name); }
};

/// The older request to change settings. Every setting that it does not name goes back to its default.
struct AlterConfigs {
    static constexpr Api api{33, "AlterConfigs", 0, 1};

    using Request = AlterRequest<Setting>;
    using Response = ResourcesResponse<AlteredResource>;
};

struct IncrementalAlterConfigs {
    static constexpr Api api{44, "IncrementalAlterConfigs", 0, 0};

    struct Edit {
        static constexpr std::int8_t set = 0, remove = 1, append = 2, subtract = 3;

        Text name = {};
        std::int8_t operation = set;
        NullableText value = {};
        void describe(auto& wire) { wire(name, operation, value); }
    };
    using Request = AlterRequest<Edit>;
    using Response = ResourcesResponse<AlteredResource>;
};

} // namespace minikafka::wire
