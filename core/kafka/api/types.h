// The plain values in which a cluster describes itself.
#pragma once

#include "core/kafka/api/broker_set.h"
#include "core/kafka/api/topic_id.h"
#include "core/kafka/log/topic_settings.h"
#include "core/kafka/log/transaction_index.h"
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
    Broker, ///< No client: the broker found something on disk, or did its own maintenance.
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

/// Stands for a partition number in a request. A produce request then chooses partitions by the records' keys. Any
/// other request works only if the topic has a single partition.
inline constexpr int anyPartition = -1;

struct PartitionAssignment;

struct PartitionInfo {
    int partition = 0;
    Offset logStartOffset = 0;
    /// Consumers may read below this offset. It stays behind the log end until every in-sync replica has caught up.
    Offset highWatermark = 0;
    Offset logEndOffset = 0;
    std::int64_t recordCount = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t segmentCount = 0; ///< This and `batchCount` are 0 in a plain log.
    std::int64_t batchCount = 0;
    std::optional<int> leader = {};           ///< Empty if no numbered broker leads the partition.
    std::optional<Offset> activeSegment = {}; ///< The base offset of the active segment.
    bool isOffline = false;
    int leaderEpoch = 0;
    Assignment replicas = {};
    BrokerSet inSync = {};
    BrokerSet eligible = {}; ///< Replicas that are out of sync, but have every record below the high watermark.
    // While the partition is being reassigned, `replicas` has both the new brokers and the old ones.
    BrokerSet adding = {};
    BrokerSet removing = {};

    /// On a real Kafka, replaces `leader` and the fields from `leaderEpoch` on. Sizes are unknown; `recordCount` counts
    /// offsets.
    std::shared_ptr<const PartitionAssignment> assignment = {};

    /// Where the oldest open transaction begins. Set only if that is below the high watermark.
    std::optional<Offset> firstUnstableOffset = {};
    std::int64_t markerCount = 0;

    [[nodiscard]] Offset lastStableOffset() const
    {
        return std::max(firstUnstableOffset.value_or(highWatermark), logStartOffset);
    }
    /// Where a consumer with this isolation level must stop.
    [[nodiscard]] Offset readableEnd(Isolation isolation) const
    {
        return isolation == Isolation::ReadCommitted ? lastStableOffset() : highWatermark;
    }

    /// Adds up a topic's partitions. A sum of offsets is not an offset, but it counts the records ever appended.
    void add(const PartitionInfo& other)
    {
        for (const auto figure :
             {&PartitionInfo::logStartOffset, &PartitionInfo::highWatermark, &PartitionInfo::logEndOffset,
              &PartitionInfo::recordCount, &PartitionInfo::sizeBytes, &PartitionInfo::segmentCount,
              &PartitionInfo::batchCount, &PartitionInfo::markerCount})
            this->*figure += other.*figure;
    }
    [[nodiscard]] bool isBeingReassigned() const { return !(adding | removing).isEmpty(); }
    /// A replica that is still being added does not count.
    [[nodiscard]] int replicationFactor() const
    {
        return std::max(static_cast<int>(replicas.size()) - adding.size(), 1);
    }

    /// Whether the offsets are known. A stopped broker's files still give them, unless those files cannot be read.
    [[nodiscard]] bool hasKnownEnds() const { return !isOffline || segmentCount > 0; }
    /// Whether `offset` is a valid position. The high watermark is valid: a consumer waits there for new records.
    [[nodiscard]] bool isInRange(Offset offset) const { return logStartOffset <= offset && offset <= highWatermark; }
    /// A commit before the log start still has a lag, as in Kafka. A commit after the high watermark has no lag.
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
    std::vector<PartitionInfo> partitions = {};
    std::optional<std::string> offlineReason = {};
    TopicSettings settings = {};
    bool isInternal = false; ///< True for the broker's own topics, such as __consumer_offsets.
    /// We cannot read the topic's files. So `recordCount` counts offsets, and a gap may be a transaction marker.
    bool countsOffsets = false;
    bool needsTimestamps = false;         ///< A record with no timestamp would be given the present time.
    std::int64_t defaultRetentionMs = -1; ///< Applies if `settings` has no `retention.ms`.
    TopicId id = {};

    [[nodiscard]] bool isSegmented() const { return format == "segments"; }
    /// The settings, with our defaults filled in. A real cluster's own defaults are not known.
    [[nodiscard]] TopicSettings effectiveSettings() const { return isSegmented() ? withDefaults(settings) : settings; }
    [[nodiscard]] bool isCompacted() const
    {
        return settings.contains("cleanup.policy")
               && settings.at("cleanup.policy").find("compact") != std::string::npos;
    }
    /// What its partitions' `recordCount` counts.
    [[nodiscard]] const char* unit() const { return countsOffsets ? "offset" : "record"; }
    /// That of partition 0. After a reassignment, other partitions may have another number.
    [[nodiscard]] int replicaCount() const { return partitions.empty() ? 1 : partitions.front().replicationFactor(); }
    /// The options that would create a topic like this one.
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
    /// The last fetch of an outside consumer in this group. Only the consumer itself knows its true position.
    std::optional<OffsetRange> lastFetch;
    bool isCommitLost = false;          ///< The file that held the commit was damaged.
    std::optional<Offset> pending = {}; ///< A commit in a transaction that is still open.
    std::int64_t markersInLag = 0;      ///< How many of the offsets from the commit on are markers, and not records.
};

} // namespace minikafka
