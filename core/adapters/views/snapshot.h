// Looking at a cluster without disturbing it. A viewer says what is in view, and gets a copy of just that, so a log
// of ten million records costs no more to draw than one of ten.
#pragma once

#include "core/adapters/views/overview.h"
#include "core/base/text/byte_formats.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/record_json.h"

namespace minikafka {

/// This many offsets before the log start are drawn as expired.
inline constexpr Offset expiredShown = 4;
inline constexpr std::int64_t maxBands = 2'000;
inline constexpr std::int64_t samplesPerBand = 4;

struct View {
    std::string topic = {};
    Offset firstOffset = 0;
    std::int64_t span = 0;     ///< How many offsets are in view.
    bool followsEnd = false;   ///< If true, the span ends at the current high watermark.
    std::int64_t bandSize = 1; ///< Zoomed out, this many offsets share one band on screen.
    std::optional<Offset> selectedOffset = {};
    bool showsFiles = false;
    bool showsLookup = false; ///< Whether to trace how a fetch finds the selected offset.
    int partition = 0;        ///< The partition that the fields above refer to.
    /// For a picture of several partitions: which partitions, and how many of the last offsets of each.
    int firstPartition = 0;
    int partitionSpan = 0;
    std::int64_t tailSpan = 0;
    ByteFormats formats = {};
    std::map<int, Offset> tailStarts = {}; ///< The partitions that are shown from this offset, and not at their end.

    bool operator==(const View&) const = default;
    /// What is in view of each of those partitions.
    [[nodiscard]] View tail(int number) const
    {
        const bool isAtEnd = !tailStarts.contains(number);
        return {.topic = topic,
                .firstOffset = isAtEnd ? 0 : tailStarts.at(number),
                .span = tailSpan,
                .followsEnd = isAtEnd,
                .formats = formats};
    }
};

/// The part of a record that a cell shows.
struct RecordPreview {
    Offset offset = 0;
    NullableBytes key;         ///< The key and the value are formatted by labelOfBytes().
    std::uint32_t keyHash = 0; ///< The hash of the whole key, not of its label.
    ValueKind valueKind = ValueKind::Null;
    std::string value;
    std::int64_t valueBytes = 0;
};

/// A record of one of the broker's own topics is shown decoded, and not as its bytes.
[[nodiscard]] RecordPreview previewOf(const Record& record, std::string_view topic, ByteFormats formats = {});

struct StripSnapshot {
    OffsetRange covered; ///< The offsets that were read. Here, a band without a record is a gap in the log.
    std::int64_t bandSize = 1;
    std::vector<RecordPreview> records; ///< The first few of each band, in order.
    std::vector<SegmentInfo> segments = {};
    std::vector<BatchInfo> batches = {}; ///< Only when each record has a cell, or batches are large.
    std::vector<OffsetRange> damaged = {};
    std::vector<BatchInfo> transactional = {}; ///< The batches of transactions, if each record has a cell.

    /// Null if that offset is neither in a transaction nor a marker.
    [[nodiscard]] const BatchInfo* transactionalAt(Offset offset) const
    {
        const auto found
            = std::ranges::upper_bound(transactional, offset, {}, [](const BatchInfo& it) { return it.offsets.end; });
        return found != transactional.end() && found->offsets.contains(offset) ? &*found : nullptr;
    }
};

struct FileExcerpt {
    std::string name;
    std::int64_t sizeBytes = 0;
    std::string text; ///< The end of the file.
    bool isWhole = true;

    bool operator==(const FileExcerpt&) const = default;
};

struct PartitionTail {
    int partition = 0;
    StripSnapshot strip;
    std::int64_t longPolls = 0; ///< Waiting fetches of consumers that are not group members.
};

struct ReplicaSnapshot {
    ReplicaInfo info;
    StripSnapshot strip; ///< Reaches to this replica's own log end.
};

struct TopicSnapshot {
    TopicInfo info;
    std::vector<GroupInfo> groups;
    StripSnapshot strip;
    std::shared_ptr<const Record> selected;
    std::string folder;
    std::vector<FileExcerpt> files;
    bool isComplete = true; ///< False if the records are large. The next snapshot then has more of them.
    std::shared_ptr<const Lookup> lookup;
    std::shared_ptr<const CompactionReport> lastCompaction;
    int partition = 0; ///< The partition of the strip, the selected record, the files and the lookup.
    std::int64_t waitingFetches = 0;
    std::vector<PartitionTail> tails;
    std::string offlineReason;             ///< Why that partition is offline.
    std::vector<ReplicaSnapshot> replicas; ///< That partition's replicas, if it has several.
    int minInSync = 1;

    [[nodiscard]] const PartitionInfo& log() const { return info.partitions.at(static_cast<std::size_t>(partition)); }
};

struct ClusterSnapshot {
    std::vector<TopicInfo> topics;
    std::vector<std::optional<TopicSnapshot>> views; ///< One for each View. None if there is no such topic.
    BrokersResponse brokers = {};
};

/// Each call answers at once from what is known now, and emits no event.
class Inspect {
public:
    virtual ~Inspect() = default;

    /// Takes a limited time, however large the logs are.
    [[nodiscard]] virtual ClusterSnapshot inspect(std::span<const View> views) = 0;
    [[nodiscard]] virtual ClusterOverview overview() = 0;
    /// Each replica of the partition in view. Empty if the cluster does not show the logs of its replicas.
    [[nodiscard]] virtual std::vector<ReplicaSnapshot> replicaStrips(const View& view) = 0;
    /// Counts the records among these offsets. It reads them, so use it only for the few records of a lesson.
    virtual Result<std::int64_t> countRecords(const TopicPartition& where, OffsetRange offsets) = 0;
    [[nodiscard]] virtual std::int64_t waitingFetchesOn(const TopicPartition& where) const = 0;
    /// Looks for files that somebody has changed. A request does that by itself, but a viewer sends no requests.
    virtual void noticeOutsideChanges(const std::string& topicInView) = 0;
};

} // namespace minikafka
