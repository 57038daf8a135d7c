// The whole cluster without its records, and the figures that an operator works out from it.
#pragma once

#include "core/kafka/api/counters.h"
#include "core/kafka/api/replication.h"

namespace minikafka {

struct TopicOverview {
    TopicInfo info;
    std::vector<GroupInfo> groups; ///< Sorted by group, and then by partition.
};

struct ClusterOverview {
    std::vector<TopicOverview> topics; ///< In natural order, without the internal topics.
    /// Sorted by id. On a real cluster, a broker that has replicas but has left the cluster counts as stopped.
    std::vector<BrokerInfo> brokers = {};
    std::optional<BrokerCounters> counters = {}; ///< A real cluster does not tell them to its clients.

    /// Null if there is no such topic.
    [[nodiscard]] const TopicOverview* find(std::string_view topic) const;
};

/// The same form for our own partitions and for a real cluster's. A plain topic has no replica on any broker.
[[nodiscard]] PartitionAssignment assignmentOf(const PartitionInfo& partition);

/// Counts of partitions. As in Kafka, a partition without a leader is offline, and counts as nothing else.
struct ClusterHealth {
    std::int64_t partitions = 0;
    std::int64_t offline = 0;
    std::int64_t underReplicated = 0; ///< The ISR is smaller than the replication factor.
    std::int64_t underMinIsr = 0;     ///< The ISR is smaller than `min.insync.replicas`.
    std::int64_t notPreferred = 0;    ///< The leader is not the first replica.
    std::int64_t reassigning = 0;
};

[[nodiscard]] ClusterHealth healthOf(std::span<const TopicOverview> topics);

struct PartitionLag {
    std::string group;
    TopicPartition where;
    std::int64_t lag = 0;
};

/// One for each commit whose lag is known. An offline partition has none.
[[nodiscard]] std::vector<PartitionLag> lagsOf(const ClusterOverview& cluster);

} // namespace minikafka
