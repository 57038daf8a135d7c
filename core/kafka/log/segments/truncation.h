// The one time that a log gets shorter at its end: a replica holds records that its leader does not.
//
// These work on the files. The log is out of date afterwards, and must be opened again.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

/// Removes the batch that holds `offset`, and all after it. Kafka deletes them. We keep them in a file beside the
/// segment, with `.cut` in its name, for `minikafka dump` to show.
Result<void> truncateFiles(FileSystem& disk, SegmentedLog& log, Offset offset);

} // namespace minikafka
