// Deleting records moves a log's start, usually into the middle of a segment. The earlier bytes are no longer served,
// but stay until the whole segment is removed. controller/log-start-N.json keeps the offset for all replicas.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

class LogStart {
public:
    LogStart(FileSystem& disk, Path topicFolder, int partition);

    Result<void> load();
    Result<void> moveTo(Offset offset);
    [[nodiscard]] Offset offset() const { return m_offset; }
    /// How many records of `log` lie before this start offset, and so are hidden from readers.
    [[nodiscard]] std::int64_t hiddenIn(SegmentedLog& log) const;

private:
    FileSystem& m_disk;
    Path m_topicFolder;
    Path m_file;
    Offset m_offset = 0;
    mutable std::tuple<Offset, Offset, int> m_countedFor; ///< Cache key: both start offsets and the log's revision.
    mutable std::int64_t m_hidden = 0;
};

} // namespace minikafka
