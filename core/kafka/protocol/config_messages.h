// The requests that read and change settings, which Kafka calls configs.
#pragma once

#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

struct Setting {
    Text name = {};
    NullableText value = {};

    WIRE_FIELDS(name, value)
};

/// Where a setting's value comes from.
inline constexpr std::int8_t setOnTopic = 1;
inline constexpr std::int8_t byDefault = 5;
inline constexpr std::int8_t setOnGroup = 8;

/// Something that has settings.
struct Resource {
    static constexpr std::int8_t topic = 2;
    static constexpr std::int8_t broker = 4;
    static constexpr std::int8_t group = 32;

    std::int8_t type = topic;
    Text name = {};
};

template <class Entry>
struct ResourcesResponse {
    std::int32_t throttleMs = 0;
    std::vector<Entry> resources = {};

    WIRE_FIELDS(throttleMs, resources)
};

struct DescribeConfigs {
    static constexpr Api api{32, "DescribeConfigs", 1, 4, 4};

    struct Question {
        Resource resource = {};
        std::optional<std::vector<Text>> names = {};

        WIRE_FIELDS(resource.type, resource.name, names)
    };

    struct Request {
        std::vector<Question> resources = {};
        bool includeSynonyms = false;
        bool includeDocumentation = false;

        WIRE_FIELDS(resources, includeSynonyms, since(3, includeDocumentation))
    };

    struct Synonym : Setting {
        std::int8_t source = byDefault;

        WIRE_FIELDS(name, value, source)
    };

    struct Entry : Setting {
        bool isReadOnly = false;
        std::int8_t source = byDefault;
        bool isSensitive = false;
        std::vector<Synonym> synonyms = {};
        std::int8_t type = 0; ///< 0 means that the setting's type is unknown.
        NullableText documentation = {};

        WIRE_FIELDS(name, value, isReadOnly, source, isSensitive, synonyms, since(3, type), since(3, documentation))
    };

    struct Description {
        Code error = Code::None;
        NullableText message = {};
        Resource resource = {};
        std::vector<Entry> entries = {};

        WIRE_FIELDS(error, message, resource.type, resource.name, entries)
    };

    using Response = ResourcesResponse<Description>;
};

/// The two requests that change settings differ only in how they describe one edit.
template <class Edit>
struct AlterRequest {
    struct Change {
        Resource resource = {};
        std::vector<Edit> edits = {};

        WIRE_FIELDS(resource.type, resource.name, edits)
    };

    std::vector<Change> resources = {};
    bool validateOnly = false;

    WIRE_FIELDS(resources, validateOnly)
};

struct AlteredResource {
    Code error = Code::None;
    NullableText message = {};
    Resource resource = {};

    WIRE_FIELDS(error, message, resource.type, resource.name)
};

/// The older request to change settings. Every setting that it does not name goes back to its default.
struct AlterConfigs {
    static constexpr Api api{33, "AlterConfigs", 0, 2, 2};

    using Request = AlterRequest<Setting>;
    using Response = ResourcesResponse<AlteredResource>;
};

struct IncrementalAlterConfigs {
    static constexpr Api api{44, "IncrementalAlterConfigs", 0, 1, 1};

    struct Edit {
        static constexpr std::int8_t set = 0, remove = 1, append = 2, subtract = 3;

        Text name = {};
        std::int8_t operation = set;
        NullableText value = {};

        WIRE_FIELDS(name, operation, value)
    };

    using Request = AlterRequest<Edit>;
    using Response = ResourcesResponse<AlteredResource>;
};

} // namespace minikafka::wire
