// The controller's decisions: which replicas of a partition are in sync, and which of them is the leader. These are
// pure functions from one state to the next, with no files and no clock.
//
// The central rule: *only a replica that has every record below the high watermark may become the leader.* The in-sync
// replicas (ISR) have them, because the high watermark waits for these replicas. A replica that left the ISR has them
// too if the ISR has been smaller than min.insync.replicas ever since, because the high watermark then stands still.
// Kafka 4 calls such replicas *eligible* leader replicas.
//
// An *unclean* election breaks this rule in order to have a leader. The records that the new leader lacks are lost.
#pragma once

#include "core/kafka/api/broker_set.h"

#include <optional>

namespace minikafka {

struct Leadership {
    std::optional<int> leader;
    int epoch = 0; ///< The leader epoch. It rises whenever `leader` changes, also when the partition loses its leader.
    BrokerSet inSync = {};
    BrokerSet eligible = {};

    bool operator==(const Leadership&) const = default;
};

namespace controller {

struct Rules {
    int minInSync = 1; ///< Never more than the number of replicas.
    bool allowsUnclean = false;
};

/// Returns `assignment` with the next brokers added, until it has `replicas` brokers.
[[nodiscard]] Assignment widened(Assignment assignment, int replicas, int brokerCount);

[[nodiscard]] Leadership withInSync(Leadership state, BrokerSet inSync, Rules rules);
/// Removes the brokers that are not `running` from the in-sync replicas, and elects a leader if there is none.
[[nodiscard]] Leadership withRunning(Leadership state, BrokerSet running, const Assignment& assignment, Rules rules);
/// Makes the preferred replica the leader if it is in sync. Otherwise returns `state` unchanged.
[[nodiscard]] Leadership withPreferredLeader(Leadership state, const Assignment& assignment);

/// Whether a reassignment can end: each new replica is in sync, and enough replicas stay in sync without the old ones.
[[nodiscard]] bool mayFinish(const ReplicaPlacement& placement, const Leadership& state, Rules rules);

/// Keeps only the replicas in `assignment`. If the leader is not among them, the first one that is in sync leads.
[[nodiscard]] Leadership withOnly(Leadership state, const Assignment& assignment, Rules rules);

} // namespace controller
} // namespace minikafka
