// Reads the part of one partition that is in view. It uses the same Log::read as a consumer does, so the picture cannot
// differ from what a consumer would get. It emits no event and changes nothing.
#pragma once

#include "core/kafka/partition/topic.h"
#include "core/teaching/inspect/strip_reader.h"

namespace minikafka {

class PartitionInspector {
public:
    /// Fills in the strip, the selected record, the replicas and the lookup. `snapshot.info` must be set.
    void inspect(const std::shared_ptr<Partition>& partition, const View& view, TopicSnapshot& snapshot);
    /// Fills in only the records and the segments. Returns false if some records must wait for the next snapshot.
    bool inspectStrip(const std::shared_ptr<Partition>& partition, const View& view, StripSnapshot& strip);

    /// One for each replica, even if there is only one.
    [[nodiscard]] std::vector<ReplicaSnapshot> inspectReplicas(const std::shared_ptr<Partition>& partition,
                                                               const View& view);

private:
    struct ReplicaReader {
        std::weak_ptr<SegmentedLog> log;
        int revision = 0;
        StripReader strip;
    };

    void forgetIfChanged(const std::shared_ptr<Partition>& partition);
    void readReplicas(const Replication& replication, const View& view, TopicSnapshot& snapshot);
    void readSelected(Log& log, std::optional<Offset> offset);
    void describeSegments(SegmentedLog& log, const View& view, TopicSnapshot& snapshot);

    // A record never changes. So the records of the last snapshot can be used again, unless some were removed.
    std::weak_ptr<Partition> m_partition;
    std::pair<int, int> m_revision;
    StripReader m_strip;
    std::map<int, ReplicaReader> m_replicas; ///< By broker.
    std::shared_ptr<const Record> m_selected;
    std::shared_ptr<const Lookup> m_lookup;
    Offset m_lookupEnd = 0; ///< The log end offset when the lookup was made.
};

/// What the Files panel shows of a partition: the end of each text file, and the list of segment files.
[[nodiscard]] std::vector<FileExcerpt> excerptsOf(FileSystem& disk, const Topic& topic, const Partition& partition);

} // namespace minikafka
