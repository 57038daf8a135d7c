// Gives a topic a long past quickly. One batch is packed once, and then sent again and again in one request.
#pragma once

#include "core/kafka/api/cluster.h"

namespace minikafka {

/// Appends `count` records to a topic of segments, by repeating `records`.
void fillTopic(Cluster& cluster, Origin origin, const TopicPartition& where, const std::vector<Payload>& records,
               std::int64_t count, const Reply<void>& reply);

} // namespace minikafka
