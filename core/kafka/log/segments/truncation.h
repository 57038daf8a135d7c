// Truncation removes records from the end of a log. A replica does this when it has records that its leader lacks.
//
// This changes only the files. The SegmentedLog object is out of date afterwards, so the log must be opened again.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// Removes the batch that holds `offset`, and all later batches. Kafka deletes them. We keep them in a file beside the
/// segment, with `.cut` in its name, so that `minikafka dump` can show them.
Result<void> truncateFiles(FileSystem& disk, SegmentedLog& log, Offset offset);

} // namespace minikafka
