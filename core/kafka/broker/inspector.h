// Reads what is in view for the window. It uses the same Log::read as a consumer does, so the picture cannot differ
// from what a consumer would get, but it tells nobody and moves nothing.
#pragma once

#include "core/kafka/api/snapshot.h"
#include "core/kafka/broker/segmented_topic.h"
#include "core/kafka/broker/strip_reader.h"

namespace minikafka {

class Inspector {
public:
    explicit Inspector(FileSystem& disk) : m_disk(disk) {}

    [[nodiscard]] TopicSnapshot inspect(const std::shared_ptr<Topic>& topic, const View& view);
    /// Just the records and segments in view. Returns whether it got them all.
    bool inspectStrip(const std::shared_ptr<Topic>& topic, const View& view, StripSnapshot& strip);
    static Result<std::int64_t> countRecords(Topic& topic, OffsetRange offsets);

private:
    struct ReplicaReader {
        std::weak_ptr<SegmentedLog> log;
        int revision = 0;
        StripReader strip;
    };

    void follow(const std::shared_ptr<Topic>& topic);
    /// Returns false if it ran out of time before it reached the end of the view.
    bool readStrip(Topic& topic, const View& view, StripSnapshot& strip);
    void readReplicas(const ReplicaSet& replicas, const View& view, TopicSnapshot& snapshot);
    void readSelected(Log& log, std::optional<Offset> offset);
    void describeSegments(SegmentedTopic& topic, const View& view, TopicSnapshot& snapshot);
    [[nodiscard]] FileExcerpt listFiles(const SegmentedLog& log, bool hasCopies);
    [[nodiscard]] FileExcerpt readTail(const Path& path);

    FileSystem& m_disk;

    // A record never changes, so what was read for the last look is good for the next, unless some have gone.
    std::weak_ptr<Topic> m_topic;
    std::pair<int, int> m_revision;
    StripReader m_strip;
    std::map<int, ReplicaReader> m_replicas; ///< By broker.
    std::shared_ptr<const Record> m_selected;
    std::shared_ptr<const Lookup> m_lookup;
    Offset m_lookupEnd = 0; ///< The log end when it was made.
};

} // namespace minikafka
