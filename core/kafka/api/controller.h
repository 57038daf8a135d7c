// The controller's decisions: where replicas go, and which of them leads. These are plain functions from one state to
// the next, with no files and no clock.
//
// The rule that all else rests on: *only a replica that has every record below the high watermark may lead.* Those in
// the in-sync set (ISR) have, since the watermark waits for them. So have those that left it while it was smaller than
// min.insync.replicas, since the watermark has stood still ever since. Kafka 4 calls these *eligible* leader replicas.
//
// An *unclean* election breaks the rule to get a leader at all, and loses whatever that replica lacks.
#pragma once

#include "core/kafka/api/broker_set.h"

#include <optional>

namespace minikafka {

struct Leadership {
    std::optional<int> leader;
    int epoch = 0; ///< Rises with each change of `leader`, to none as well.
    BrokerSet inSync = {};
    BrokerSet eligible = {};

    bool operator==(const Leadership&) const = default;
};

namespace controller {

struct Rules {
    int minInSync = 1; ///< Never more than the number of replicas.
    bool allowsUnclean = false;
};

/// `replicas` neighbours among `brokers`, starting with the one at index `turn`. Giving each partition the next turn
/// spreads the leaders.
[[nodiscard]] Assignment place(std::span<const int> brokers, int turn, int replicas);
/// With the next brokers added, until there are `replicas`.
[[nodiscard]] Assignment widened(Assignment assignment, int replicas, int brokerCount);

[[nodiscard]] Leadership withInSync(Leadership state, BrokerSet inSync, Rules rules);
/// Takes those that are not `running` out of the in-sync set, and elects a leader if there is none.
[[nodiscard]] Leadership withRunning(Leadership state, BrokerSet running, const Assignment& assignment, Rules rules);
/// Unchanged, unless the preferred leader is in sync and does not lead.
[[nodiscard]] Leadership withPreferredLeader(Leadership state, const Assignment& assignment);

} // namespace controller
} // namespace minikafka
