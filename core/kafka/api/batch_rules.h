// The values in which the broker deals with a Kafka client's batches.
#pragma once

#include "core/kafka/api/limits.h"
#include "core/kafka/record/compression.h"
#include "core/kafka/record/record.h"

namespace minikafka {

/// What a topic's settings ask of a batch.
struct BatchRules {
    std::int64_t maxBytes = limits::maxMessageBytes;
    bool needsKeys = false;
    std::optional<Codec> codec = {};
};

struct BatchLimit {
    std::int64_t maxBytes = 0;
    bool mustProgress = true; ///< At least one record is wanted, however large.
};

struct FetchedBatches {
    std::string bytes;
    Offset nextOffset = 0;
    std::int64_t records = 0;
    bool hasMore = false;
};

} // namespace minikafka
