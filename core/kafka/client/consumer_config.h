// The settings of a Consumer. Most have the name of a setting of Kafka's Java consumer.
// Some defaults differ from Kafka's, so that a class can follow the action.
#pragma once

#include "core/kafka/group/assignors.h"

namespace minikafka {

/// `auto.offset.reset`: where to start when the group has no commit, or when the position is outside the log.
enum class OffsetReset {
    Earliest, ///< Our default.
    Latest,   ///< Kafka's default: skip every record that exists already.
    None,     ///< Fail.
};

struct ConsumerConfig {
    OffsetReset reset = OffsetReset::Earliest;
    Isolation isolation = Isolation::ReadCommitted; ///< Kafka's Java consumer starts with ReadUncommitted.

    // These matter only to a consumer that subscribes.
    group::Assignor assignor = group::Assignor::Range; ///< `partition.assignment.strategy`, for the classic protocol.
    group::Type protocol = group::Type::Classic;       ///< `group.protocol`.
    group::RemoteAssignor remoteAssignor
        = group::RemoteAssignor::Uniform;  ///< `group.remote.assignor`, for the newer one.
    bool isStatic = false;                 ///< The client id is also the `group.instance.id`.
    Milliseconds sessionTimeout{10'000};   ///< Kafka's default is 45 s.
    Milliseconds maxPollInterval{300'000}; ///< How long the records of one poll may take to process.
    /// Keeps a position during a rebalance, as long as no other member can have owned that partition.
    /// Kafka's consumer forgets a position as soon as it gives up the partition.
    bool keepsPositions = false;

    // These matter only to a PollLoop.
    std::int64_t maxPollRecords = 5; ///< Kafka's default is 500.
    bool commitsFirst = false;       ///< Commit before processing (at most once), and not after it (at least once).
    Milliseconds pace{700};          ///< The pause before each step of a rebalance. Kafka's consumer makes no pause.
};

} // namespace minikafka
