// A commit, as a record in Kafka's topic __consumer_offsets. The key says whose it is: group, topic and partition. The
// value is the offset. So the last record with a key is the commit that counts, and compaction may drop all the others.
#pragma once

#include "core/kafka/record/record.h"

#include <map>
#include <span>

namespace minikafka {

inline constexpr std::string_view offsetsTopicName = "__consumer_offsets";

/// What the broker keeps for one group on one partition.
struct CommittedOffset {
    std::optional<Offset> offset; ///< None if it is lost: the file that held it was damaged.
    std::string metadata = {};    ///< A text that a Kafka client may keep with its commit.

    bool operator==(const CommittedOffset&) const = default;
    [[nodiscard]] bool isLost() const { return !offset; }
};

/// By group.
using CommittedOffsets = std::map<std::string, CommittedOffset, std::less<>>;

/// Damage may also hide whose commit it held. A lost commit under this name stands for every group that has no other.
inline constexpr std::string_view anyOtherGroup = "*";

struct CommitChange {
    std::string group;
    std::optional<CommittedOffset> commit; ///< None forgets the group.
};

/// Applies changes in order.
void applyChanges(std::span<const CommitChange> changes, CommittedOffsets& offsets);

struct CommitRecord {
    std::string group;
    std::string topic;
    int partition = 0;
    std::optional<CommittedOffset> commit; ///< None is a tombstone: the commit is forgotten.
    TimestampMs commitTime = noTimestamp;

    bool operator==(const CommitRecord&) const = default;
};

/// Key version 1 and value version 3. The names must be shorter than 32,768 bytes.
[[nodiscard]] Payload encodeCommit(const CommitRecord& commit);
/// Reads value versions 0 to 4. Nothing for the other records that Kafka keeps there, such as a group's members.
[[nodiscard]] std::optional<CommitRecord> decodeCommit(const Payload& payload);
/// The same commit as text: the key `analytics orders-0` and the value `{"offset":8,"commit_ms":…}`.
[[nodiscard]] Payload readableCommit(const CommitRecord& commit);

} // namespace minikafka
