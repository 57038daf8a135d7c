// Which partition a record goes to. The producer decides, from the key alone, so that equal keys meet in one log and
// keep their order. Nothing remembers the decision: add a partition, and most keys go somewhere else from then on.
#pragma once

#include <cstdint>
#include <string_view>

namespace minikafka {

/// MurmurHash2 with the seed of Kafka's Java producer.
[[nodiscard]] std::int32_t murmur2(std::string_view key);
/// The same without its sign bit, which is what gets divided.
[[nodiscard]] std::int32_t hashOfKey(std::string_view key);

[[nodiscard]] inline int partitionOfKey(std::string_view key, int partitionCount)
{
    return hashOfKey(key) % partitionCount;
}

} // namespace minikafka
