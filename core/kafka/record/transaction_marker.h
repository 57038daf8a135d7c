// A *marker* ends a transaction in one partition. It says whether that producer's records since its last marker are
// committed or aborted. Nothing is ever removed from a log to abort it.
//
// A marker is a *control batch* with one record. It takes an offset like any record, but no consumer hands it to its
// program. That is why the offsets of a transactional topic have gaps.
#pragma once

#include "core/kafka/record/record_batch.h"

namespace minikafka {

/// The numbers are those in a marker's key.
enum class TransactionResult : std::uint8_t { Abort = 0, Commit = 1 };

/// A producer keeps its id for as long as its `transactional.id` exists. Each new start gets a higher epoch, and the
/// broker refuses every lower one. This is called *fencing*.
struct ProducerIdAndEpoch {
    std::int64_t id = -1;
    std::int16_t epoch = -1;

    bool operator==(const ProducerIdAndEpoch&) const = default;
};

struct TransactionMarker {
    ProducerIdAndEpoch producer;
    TransactionResult result = TransactionResult::Abort;
};

/// The batch has no offset yet.
[[nodiscard]] std::string markerBatch(const TransactionMarker& marker, TimestampMs now);

/// Nothing, unless `batch` is a sound marker.
[[nodiscard]] std::optional<TransactionResult> resultInMarker(std::string_view batch);

} // namespace minikafka
