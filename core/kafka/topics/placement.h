// Chooses the brokers for new partitions. Each partition starts at the next broker, so that the leaders are spread out.
#pragma once

#include "core/kafka/partition/broker_registry.h"

namespace minikafka {

Result<void> checkReplicaCount(int replicas);

/// Extends `placed` to `partitions` assignments. A topic's first partition is led by the running broker that is the
/// preferred leader of the fewest `others`. If the cluster has fewer brokers than `replicas`, more are assumed.
[[nodiscard]] std::vector<Assignment> placePartitions(const BrokerRegistry& registry, std::vector<Assignment> placed,
                                                      int partitions, int replicas,
                                                      std::span<const Assignment> others = {});

} // namespace minikafka
