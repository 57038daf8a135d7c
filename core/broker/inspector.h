// Reads what is in view for the window. It uses the same Log::read as a consumer does, so the picture cannot differ
// from what a consumer would get, but it tells nobody and moves nothing.
#pragma once

#include "core/broker/plain_topic.h"
#include "core/cluster/snapshot.h"

namespace minikafka {

class Inspector {
public:
    explicit Inspector(FileSystem& disk) : m_disk(disk) {}

    [[nodiscard]] TopicSnapshot inspect(const std::shared_ptr<PlainTopic>& topic, const View& view);

private:
    using Band = std::vector<RecordPreview>;

    /// Returns false if it ran out of time before it reached the end of the view.
    bool readStrip(Log& log, const View& view, StripSnapshot& strip);
    void readSelected(Log& log, std::optional<Offset> offset);
    [[nodiscard]] FileExcerpt readTail(const Path& path);

    FileSystem& m_disk;

    // A record never changes, so what was read for the last look is good for the next, unless the log was reloaded.
    std::weak_ptr<PlainTopic> m_topic;
    int m_loadCount = 0;
    std::int64_t m_bandSize = 0;
    std::map<Offset, Band> m_bands;
    std::shared_ptr<const Record> m_selected;
};

} // namespace minikafka
