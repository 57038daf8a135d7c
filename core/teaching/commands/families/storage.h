// Commands for a topic's settings and segment files.
#pragma once

#include "core/kafka/api/event.h"

#include <variant>

namespace minikafka::command {

/// Changes a topic's settings, adds partitions or replicas, or converts the topic to segments.
struct AlterTopic {
    TopicOptions options;

    [[nodiscard]] bool selector() const { return options.format == TopicFormat::Segments; }
    bool operator==(const AlterTopic&) const = default;
};
struct Maintain {
    Maintenance maintenance = Maintenance::Clean;

    [[nodiscard]] Maintenance selector() const { return maintenance; }
    bool operator==(const Maintain&) const = default;
};
/// Shows how the broker finds an offset.
struct Find {
    Offset offset = 0;

    bool operator==(const Find&) const = default;
};

/// Makes a long log quickly, by appending one large batch of sensor readings many times.
struct Fill {
    static constexpr std::int64_t recordsInBatch = 10'000;
    std::int64_t count = 1;

    bool operator==(const Fill&) const = default;
};

struct Corrupt {
    Corruption corruption = Corruption::TearLastWrite;
    std::optional<Offset> offset = {}; ///< With none, the offset of the last record.

    [[nodiscard]] Corruption selector() const { return corruption; }
    bool operator==(const Corrupt&) const = default;
};

using StorageActions = std::variant<AlterTopic, Maintain, Find, Fill, Corrupt>;

} // namespace minikafka::command
