// What a broker does to a producer's batches on their way into the log. The batches lie back to back in one string.
#pragma once

#include "core/kafka/record/record_batch.h"

namespace minikafka {

/// Cuts `batches` into single batches. It stops at bytes that are not a whole batch.
[[nodiscard]] std::vector<std::string_view> splitBatches(std::string_view batches);
[[nodiscard]] std::int64_t countRecordsIn(std::string_view batches);

/// Gives the records their offsets, from `first` on, and stamps each batch with the leader's epoch. Returns the offset
/// that follows the last record. Fails with Corrupt if a batch is damaged.
Result<Offset> assignOffsets(std::string& batches, Offset first, int leaderEpoch);

/// Gives every record the timestamp `now`. Only the headers change: one bit there tells a consumer to use the batch's
/// max timestamp for each of its records. So a compressed batch need not be opened.
void stampAppendTime(std::string& batches, TimestampMs now);

/// Removes the first `count` records.
Result<void> dropFirstRecords(std::string& batches, std::int64_t count);

} // namespace minikafka
