// Retention (cleanup.policy=delete): old records are deleted, whether or not anybody has read them.
//
// A whole segment is deleted at a time, oldest first, so the only work is to remove three files. A record may therefore
// stay much longer than retention.ms: it stays until the newest record in its segment is that old too.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// Returns why the oldest segment should be deleted now, or nothing. Records from `highWatermark` on never expire.
[[nodiscard]] std::optional<ExpiryCause> reasonToExpire(const SegmentedLog& log, TimestampMs now,
                                                        Offset highWatermark = INT64_MAX);

} // namespace minikafka
