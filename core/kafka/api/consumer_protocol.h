// What consumers put into the bytes that the coordinator relays. Every Kafka client writes them alike, which is why
// clients in different languages can share a group. Integers are big-endian; a string has an int16 length before it,
// and a list an int32 count.
//
//     subscription   int16 version, list of topics, user data; from version 1 the partitions that it still owns;
//                    from version 2 the int32 generation in which it got them
//     assignment     int16 version, list of (topic, list of int32 partitions), user data
//
// A later version only adds fields at the end, so bytes that are left over are no error.
#pragma once

#include "core/kafka/api/types.h"

#include <set>

namespace minikafka::group {

using Partitions = std::set<TopicPartition>;

struct Subscription {
    std::vector<std::string> topics;
    Partitions owned = {};
    int generation = -1;

    bool operator==(const Subscription&) const = default;
};

/// The cooperative assignor also wants the generation as user data, for clients that predate version 2.
[[nodiscard]] std::string encodeSubscription(const Subscription& subscription, bool repeatsGeneration = false);
[[nodiscard]] std::optional<Subscription> decodeSubscription(std::string_view bytes);
[[nodiscard]] std::string encodeAssignment(const Partitions& partitions);
/// No bytes at all mean no partitions.
[[nodiscard]] std::optional<Partitions> decodeAssignment(std::string_view bytes);

/// "P0, P2–P5", or "orders P0; clicks P1" if they are of any topic but `usualTopic`.
[[nodiscard]] std::string partitionsText(const Partitions& partitions, std::string_view usualTopic);

} // namespace minikafka::group
