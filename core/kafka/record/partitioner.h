// Chooses a record's partition. The producer decides from the key alone, so records with equal keys go to one partition
// and keep their order. The choice is not stored: after a partition is added, most keys go to a different partition.
#pragma once

#include <cstdint>
#include <string_view>

namespace minikafka {

/// MurmurHash2 with the seed of Kafka's Java producer.
[[nodiscard]] std::int32_t murmur2(std::string_view key);
/// Returns murmur2() with the sign bit cleared, so that the partition number is never negative.
[[nodiscard]] inline std::int32_t hashOfKey(std::string_view key)
{
    return murmur2(key) & INT32_MAX;
}

[[nodiscard]] inline int partitionOfKey(std::string_view key, int partitionCount)
{
    return hashOfKey(key) % partitionCount;
}

} // namespace minikafka
