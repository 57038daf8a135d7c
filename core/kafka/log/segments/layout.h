// Showing how a log of segments is laid out, and how it finds an offset. These use the very steps that a fetch does.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// The segments that hold any of `offsets`; of more than `most`, the first.
[[nodiscard]] std::vector<SegmentInfo> segmentsIn(const SegmentedLog& log, OffsetRange offsets, std::size_t most);
/// The same for batches. It reads their headers.
[[nodiscard]] std::vector<BatchInfo> batchesIn(SegmentedLog& log, OffsetRange offsets, std::size_t most);

Result<Lookup> traceLookup(SegmentedLog& log, Offset target);

} // namespace minikafka
