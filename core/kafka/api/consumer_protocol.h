// The format of subscriptions and assignments, which the coordinator passes on without reading them. All Kafka clients
// use this format, so clients in different languages can share a group. Integers are big-endian. A string starts with
// an int16 length, and a list with an int32 count.
//
//     subscription   int16 version, list of topics, user data; from version 1 the partitions that it still owns;
//                    from version 2 the int32 generation in which it got them
//     assignment     int16 version, list of (topic, list of int32 partitions), user data
//
// A later version only adds fields at the end, so extra bytes at the end are not an error.
#pragma once

#include "core/kafka/api/types.h"

#include <set>

namespace minikafka::group {

using Partitions = std::set<TopicPartition>;

struct Subscription {
    std::vector<std::string> topics;
    Partitions owned = {};
    int generation = -1;
};

/// `repeatsGeneration` also writes the generation as user data, where older cooperative assignors look for it.
[[nodiscard]] std::string encodeSubscription(const Subscription& subscription, bool repeatsGeneration = false);
[[nodiscard]] std::optional<Subscription> decodeSubscription(std::string_view bytes);
[[nodiscard]] std::string encodeAssignment(const Partitions& partitions);
/// Returns nothing if the bytes are not valid. Empty bytes are valid, and mean no partitions.
[[nodiscard]] std::optional<Partitions> decodeAssignment(std::string_view bytes);

/// Returns "P0, P2–P5". If any partition is not of `usualTopic`, it names the topics: "clicks P1; orders P0".
[[nodiscard]] std::string partitionsText(const Partitions& partitions, std::string_view usualTopic);

} // namespace minikafka::group
