// Damaging a log on purpose, as a crash or a bad disk would, so that a class can watch the real recovery.
#pragma once

#include "core/kafka/broker/broker.h"

namespace minikafka {

/// Crashes the partition, damages its files at `offset` or else at the last record, and lets it recover. It works only
/// in a sandbox.
Result<void> corruptPartition(Broker* broker, Origin origin, const TopicPartition& where, Corruption corruption,
                              std::optional<Offset> offset);

} // namespace minikafka
