// What a topic's settings require of the records that a producer sends.
#pragma once

#include "core/kafka/record/compression.h"
#include "core/kafka/record/record.h"

#include <span>

namespace minikafka {

namespace limits {
inline constexpr std::int64_t maxMessageBytes = 1'048'588; ///< Kafka's default `max.message.bytes`.
inline constexpr std::int64_t maxBatchRecords = 100'000;   ///< In one request.
} // namespace limits

struct BatchRules {
    std::int64_t maxBytes = limits::maxMessageBytes;
    bool needsKeys = false;          ///< The topic is compacted.
    std::optional<Codec> codec = {}; ///< With none, the producer chooses.
    bool usesAppendTime = false;     ///< The broker replaces the producer's timestamps with its own time.
};

Result<void> checkRecordCount(std::int64_t count);
/// Fails if there are too many records for one request, or if one of them is too large.
Result<void> checkSizes(std::span<const Payload> records, std::int64_t maxMessageBytes);
/// Checks the sizes, and that each record has a key if the topic needs one.
Result<void> checkRecords(const std::string& topic, std::span<const Payload> records, const BatchRules& rules);

} // namespace minikafka
