// What a group coordinator must know about topics in order to assign their partitions.
#pragma once

#include "core/kafka/api/topic_id.h"

#include <vector>

namespace minikafka::group {

class TopicDirectory {
public:
    struct Entry {
        TopicId id = {};
        int partitions = 0; ///< 0 if there is no such topic.

        bool operator==(const Entry&) const = default;
    };

    virtual ~TopicDirectory() = default;

    [[nodiscard]] virtual Entry lookUp(const std::string& name) const = 0;
    /// Without the internal topics.
    [[nodiscard]] virtual std::vector<std::string> names() const = 0;
    /// Changes whenever names() does.
    [[nodiscard]] virtual std::int64_t revision() const = 0;
};

} // namespace minikafka::group
