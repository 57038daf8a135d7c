// Retention (cleanup.policy=delete): old records go, whether or not anybody has read them.
//
// They go a whole segment at a time, oldest first, which costs the removal of three files. So a record may stay well
// past retention.ms, until the newest record in its segment is that old too.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// Why the oldest segment should go now, if it should. Nothing from `highWatermark` on ever does.
[[nodiscard]] std::optional<ExpiryCause> reasonToExpire(const SegmentedLog& log, TimestampMs now,
                                                        Offset highWatermark = INT64_MAX);

/// Even the active segment can expire. An empty one then takes its place, since its name holds the next offset.
Result<void> expireOldestSegment(SegmentedLog& log);

} // namespace minikafka
