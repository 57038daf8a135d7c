// Which brokers get a new partition. Each starts one broker further on than the last, so that leaders are spread.
#pragma once

#include "core/kafka/partition/broker_registry.h"

namespace minikafka {

Result<void> checkReplicaCount(int replicas);

/// `placed` with more, until there are `partitions`. A topic's first is led by the running broker that is preferred by
/// the fewest of `others`. The cluster is taken to have at least as many brokers as there are replicas.
[[nodiscard]] std::vector<Assignment> placePartitions(const BrokerRegistry& registry, std::vector<Assignment> placed,
                                                      int partitions, int replicas,
                                                      std::span<const Assignment> others = {});

} // namespace minikafka
