// The records of __share_group_state. There are two kinds:
//
//     a snapshot   one group's state on one partition, in the format of Kafka's ShareSnapshot
//     settings     one group's settings. Kafka keeps these in its metadata log, and its tools skip this record.
//
// Kafka also writes smaller *updates* between its snapshots. We write a snapshot each time, so the last record with a
// key says everything, and compaction keeps the topic short.
#pragma once

#include "core/kafka/api/record_state.h"
#include "core/kafka/api/share_settings.h"
#include "core/kafka/api/topic_id.h"
#include "core/kafka/record/record.h"

namespace minikafka {

inline constexpr std::string_view shareStateTopicName = "__share_group_state";

/// It names the topic by its id, so that a later topic with the same name starts afresh.
struct SharePartitionKey {
    TopicId topic;
    int partition = 0;
    std::string group = {};

    [[nodiscard]] bool operator<(const SharePartitionKey& other) const
    {
        return std::tie(topic, partition, group) < std::tie(other.topic, other.partition, other.group);
    }
};

struct StateBatch {
    OffsetRange offsets;
    RecordState state = RecordState::Available; ///< Never Acquired: a lock is not stored.
    int deliveryCount = 0;

    bool operator==(const StateBatch&) const = default;
};

struct ShareSnapshot {
    Offset startOffset = 0;
    std::vector<StateBatch> batches = {}; ///< In order. An offset that is in none of them has never been delivered.
    int snapshotEpoch = 0;                ///< Counts the snapshots with this key.
    int leaderEpoch = 0;
    TimestampMs createTime = 0;
    TimestampMs writeTime = 0;
};

struct ShareStateRecord {
    SharePartitionKey key;
    std::string topicName;                 ///< Only for people. Kafka does not store this, so it is in a header.
    std::optional<ShareSnapshot> snapshot; ///< Empty for a tombstone.
};

struct ShareSettingsRecord {
    std::string group;
    ShareSettings settings; ///< Empty for a tombstone.
};

[[nodiscard]] Payload encodeShareState(const ShareStateRecord& record);
[[nodiscard]] std::optional<ShareStateRecord> decodeShareState(const Payload& payload);
[[nodiscard]] Payload encodeShareSettings(const ShareSettingsRecord& record);
[[nodiscard]] std::optional<ShareSettingsRecord> decodeShareSettings(const Payload& payload);

/// See readableRecord().
[[nodiscard]] std::optional<Payload> readableShareRecord(const Payload& payload, bool isBrief);

} // namespace minikafka
