// An offset commit, stored as a record in the topic __consumer_offsets. The key is the group, topic and partition. The
// value is the offset. The last record with a key is the current commit, so compaction may drop the older ones.
#pragma once

#include "core/kafka/record/record.h"

#include <span>

namespace minikafka {

inline constexpr std::string_view offsetsTopicName = "__consumer_offsets";

/// What the broker keeps for one group on one partition.
struct CommittedOffset {
    std::optional<Offset> offset; ///< Empty if the offset is lost, because its file was damaged.
    std::string metadata = {};    ///< A text that a Kafka client may keep with its commit.
    int leaderEpoch = -1;         ///< That of the last record that the group has read, if its client sent it.

    bool operator==(const CommittedOffset&) const = default;
    [[nodiscard]] bool isLost() const { return !offset; }
};

/// The key is the group's name.
using CommittedOffsets = std::map<std::string, CommittedOffset, std::less<>>;

/// In a damaged file, even a group's name may be unreadable. A lost commit with this name covers all unlisted groups.
inline constexpr std::string_view anyOtherGroup = "*";

struct CommitChange {
    std::string group;
    std::optional<CommittedOffset> commit; ///< Empty means: delete the group's commit.
};

/// Applies changes in order.
void applyChanges(std::span<const CommitChange> changes, CommittedOffsets& offsets);

struct CommitRecord {
    std::string group;
    std::string topic;
    int partition = 0;
    std::optional<CommittedOffset> commit; ///< Empty for a tombstone, which deletes the commit.
    TimestampMs commitTime = noTimestamp;
};

/// Writes Kafka's key version 1 and value version 3. The names must be shorter than 32,768 bytes.
[[nodiscard]] Payload encodeCommit(const CommitRecord& commit);
/// Reads value versions 0 to 4. Returns nothing for the other records in that topic, such as a group's members.
[[nodiscard]] std::optional<CommitRecord> decodeCommit(const Payload& payload);
/// Returns the commit as text: the key `analytics orders-0` and the value `{"offset":8,"commit_ms":…}`.
[[nodiscard]] Payload readableCommit(const CommitRecord& commit);

} // namespace minikafka
