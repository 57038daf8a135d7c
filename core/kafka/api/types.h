// The plain values in which a cluster describes itself.
#pragma once

#include "core/kafka/api/broker_set.h"
#include "core/kafka/api/partition_assignment.h"
#include "core/kafka/log/topic_settings.h"
#include "core/kafka/record/record.h"

#include <algorithm>
#include <memory>

namespace minikafka {

/// Who asked for something.
enum class Origin {
    Window, ///< A person, by a click or a key.
    Paced,  ///< One of the window's own clients, which keeps producing or consuming by itself.
    Http,
    Kafka,  ///< A client on the Kafka port.
    Broker, ///< Nobody: the broker found something on disk, or tidied up by itself.
};

[[nodiscard]] inline bool isOutside(Origin origin)
{
    return origin == Origin::Http || origin == Origin::Kafka;
}

/// Offsets belong to a partition, never to a topic. A plain topic has one partition, number 0.
struct TopicPartition {
    std::string topic;
    int partition = 0;

    bool operator==(const TopicPartition&) const = default;
    std::strong_ordering operator<=>(const TopicPartition&) const = default;
};

/// In a request, in place of a partition's number. A produce then goes by its keys. Anything else needs the topic to
/// have only one.
inline constexpr int anyPartition = -1;

struct PartitionInfo {
    int partition = 0;
    Offset logStartOffset = 0;
    /// Consumers may read below it. It trails the log end until every replica in sync has caught up.
    Offset highWatermark = 0;
    Offset logEndOffset = 0;
    std::int64_t recordCount = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t segmentCount = 0; ///< These two are 0 in a plain log.
    std::int64_t batchCount = 0;
    std::optional<int> leader = {};           ///< None if it belongs to no numbered broker, or has no leader.
    std::optional<Offset> activeSegment = {}; ///< Its base offset.
    bool isOffline = false;
    int leaderEpoch = 0;
    Assignment replicas = {};
    BrokerSet inSync = {};
    BrokerSet eligible = {}; ///< Out of sync, but sure to have all below the high watermark.
    /// On a real Kafka, in place of the leader and the four above. It tells no sizes, and `recordCount` counts offsets.
    std::shared_ptr<const PartitionAssignment> assignment = {};

    bool operator==(const PartitionInfo&) const = default;

    /// For a whole topic's figures. A sum of offsets is no offset, but it counts the records that were ever appended.
    void add(const PartitionInfo& other)
    {
        for (const auto figure : {&PartitionInfo::logStartOffset, &PartitionInfo::highWatermark,
                                  &PartitionInfo::logEndOffset, &PartitionInfo::recordCount, &PartitionInfo::sizeBytes,
                                  &PartitionInfo::segmentCount, &PartitionInfo::batchCount})
            this->*figure += other.*figure;
    }
    /// A stopped broker's files still tell them. If the files cannot be read either, the zeros here mean nothing.
    [[nodiscard]] bool hasKnownEnds() const { return !isOffline || segmentCount > 0; }
    /// Whether a consumer may stand at `offset`. The high watermark counts: that is where one waits for more.
    [[nodiscard]] bool isInRange(Offset offset) const { return logStartOffset <= offset && offset <= highWatermark; }
    /// A commit that retention has passed still has a lag, as in Kafka. One beyond the end has none.
    [[nodiscard]] bool hasLagFrom(Offset committed) const { return 0 <= committed && committed <= highWatermark; }
    /// Lag is measured from the *commit*, since that is all a broker knows. It is never negative.
    [[nodiscard]] std::int64_t lagFrom(Offset committed) const
    {
        return highWatermark - std::clamp<Offset>(committed, 0, highWatermark);
    }
};

struct TopicInfo {
    std::string name;
    std::string format;
    std::vector<PartitionInfo> partitions;
    std::optional<std::string> offlineReason;
    TopicSettings settings = {};
    bool isInternal = false; ///< It is __consumer_offsets.
    /// Its files are out of our reach. So `recordCount` counts offsets, and a gap may be a transaction's marker.
    bool countsOffsets = false;
    bool needsTimestamps = false;         ///< A record with no timestamp would be given the present time.
    std::int64_t defaultRetentionMs = -1; ///< It applies if `settings` has no `retention.ms`.

    bool operator==(const TopicInfo&) const = default;
    [[nodiscard]] bool isSegmented() const { return format == "segments"; }
    /// With our defaults filled in. A real cluster's own defaults are not known.
    [[nodiscard]] TopicSettings effectiveSettings() const { return isSegmented() ? withDefaults(settings) : settings; }
    [[nodiscard]] bool isCompacted() const
    {
        return settings.contains("cleanup.policy")
               && settings.at("cleanup.policy").find("compact") != std::string::npos;
    }
    /// What its partitions' `recordCount` counts.
    [[nodiscard]] const char* unit() const { return countsOffsets ? "offset" : "record"; }
    [[nodiscard]] int replicaCount() const
    {
        return partitions.empty() ? 1 : std::max(static_cast<int>(partitions.front().replicas.size()), 1);
    }
    /// What would create a topic like it.
    [[nodiscard]] TopicOptions options() const
    {
        const auto count = partitions.size() > 1 ? std::optional(static_cast<int>(partitions.size())) : std::nullopt;
        const auto copies = replicaCount() > 1 ? std::optional(replicaCount()) : std::nullopt;
        return isSegmented() ? TopicOptions{TopicFormat::Segments, asChanges(settings), count, copies} : TopicOptions{};
    }
    [[nodiscard]] PartitionInfo total() const
    {
        PartitionInfo sum;
        for (const PartitionInfo& it : partitions)
            sum.add(it);
        return sum;
    }
};

/// What the broker knows of one group on one partition.
struct GroupInfo {
    std::string group;
    int partition = 0;
    std::optional<Offset> committed;
    /// The last thing that an outside consumer fetched in this group's name. Its true position is its own secret.
    std::optional<OffsetRange> lastFetch;
    bool isCommitLost = false; ///< The file that held it was damaged.

    bool operator==(const GroupInfo&) const = default;
};

} // namespace minikafka
