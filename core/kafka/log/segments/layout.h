// Describes a segmented log's layout for display, and traces how it finds an offset, with the same steps as a fetch.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// Returns the first `most` segments that hold any of `offsets`.
[[nodiscard]] std::vector<SegmentInfo> segmentsIn(const SegmentedLog& log, OffsetRange offsets, std::size_t most);
/// Returns the first `most` batches that hold any of `offsets`. It reads their headers from disk.
[[nodiscard]] std::vector<BatchInfo> batchesIn(SegmentedLog& log, OffsetRange offsets, std::size_t most);

Result<Lookup> traceLookup(SegmentedLog& log, Offset target);

} // namespace minikafka
