// The leader and the replicas of a partition on a real Kafka. There, brokers may have any ids.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace minikafka {

struct PartitionAssignment {
    std::optional<int> leader;
    std::vector<int> replicas;
    std::vector<int> inSync;

    bool operator==(const PartitionAssignment&) const = default;
    /// "leader 2 · in sync 1, 2 · behind 3".
    [[nodiscard]] std::string text() const;
};

/// "1, 2, 3".
[[nodiscard]] std::string idsText(const std::vector<int>& brokers);

} // namespace minikafka
