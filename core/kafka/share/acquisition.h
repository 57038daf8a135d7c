// Chooses the records that a worker gets from one partition, and reads them. The oldest available record comes first,
// so a record that was released goes out again before any new one.
//
// Some offsets hold nothing for a worker: a gap that compaction left, a transaction marker, or an aborted record. They
// are archived on the way. Kafka lends out gaps and markers too, and its client reports them back.
#pragma once

#include "core/kafka/partition/partition.h"
#include "core/kafka/share/share_partition.h"

namespace minikafka::share {

/// What is left of a request's limits. It goes from one partition to the next.
struct Allowance {
    std::int64_t records = 0;
    std::int64_t bytes = 0;
    bool isUnused = true;

    [[nodiscard]] bool isUsedUp() const { return records <= 0 || (bytes <= 0 && !isUnused); }
};

/// `log` must have a leader.
[[nodiscard]] Acquired acquireFrom(Partition& log, SharePartition& share, const ShareConfig& config,
                                   AcquireRequest::Mode mode, const Lock& lock, Allowance& allowance);

} // namespace minikafka::share
