// Deleting records moves a log's start, usually into the middle of a segment. The bytes before it stay until that whole
// segment goes, but are no longer served. The offset is kept in controller/log-start-N.json, for all the copies.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

class LogStart {
public:
    LogStart(FileSystem& disk, Path topicFolder, int partition);

    Result<void> load();
    Result<void> moveTo(Offset offset);
    [[nodiscard]] Offset offset() const { return m_offset; }
    /// How many records of `log` lie before it.
    [[nodiscard]] std::int64_t hiddenIn(SegmentedLog& log) const;

private:
    FileSystem& m_disk;
    Path m_topicFolder;
    Path m_file;
    Offset m_offset = 0;
    mutable std::tuple<Offset, Offset, int> m_countedFor; ///< Both starts, and the log's revision.
    mutable std::int64_t m_hidden = 0;
};

} // namespace minikafka
