// The three topics that only the broker writes, and their records. All are compacted: the last record with a key is the
// present state. The records of __consumer_offsets are in record/commit_record.h, and those of
// __share_group_state are in share_records.h.
#pragma once

#include "core/kafka/api/share_records.h"
#include "core/kafka/api/transaction.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

inline constexpr auto internalTopicNames
    = std::to_array({offsetsTopicName, transactionsTopicName, shareStateTopicName});

[[nodiscard]] inline bool isInternalName(std::string_view topic)
{
    return std::ranges::find(internalTopicNames, topic) != internalTopicNames.end();
}

/// A transaction that commits offsets includes this partition.
[[nodiscard]] inline TopicPartition offsetsPartition()
{
    return {std::string(offsetsTopicName), 0};
}

/// A record of __transaction_state.
struct TransactionRecord {
    std::string id;
    std::optional<TransactionMetadata> metadata; ///< Empty for a tombstone, which deletes the id.
};

/// Writes Kafka's key version 0 and value version 1.
[[nodiscard]] Payload encodeTransaction(const TransactionRecord& record);
/// Reads value versions 0 and 1.
[[nodiscard]] std::optional<TransactionRecord> decodeTransaction(const Payload& payload);

/// A record of an internal topic, with its key and value as text. Nothing for any other topic, or an unknown record.
/// If it `isBrief`, the value has only its first field.
[[nodiscard]] std::optional<Payload> readableRecord(std::string_view topic, const Payload& payload,
                                                    bool isBrief = false);

} // namespace minikafka
