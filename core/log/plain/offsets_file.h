// A plain topic's commits: one number for each group, the next offset that it should read.
//
//     {
//       "analytics": 8,
//       "billing": 3
//     }
//
// A commit writes the whole file afresh and renames it into place, so a crash leaves the old numbers or the new ones.
// Kafka stores the same numbers as records in a topic of its own, __consumer_offsets. So do our topics of segments,
// with a number for each partition (broker/commit_store.h).
//
// If a hand edit breaks the file, we keep the numbers that we knew and leave it alone, so that it can be mended. Should
// a commit come first, the broken file is set aside.
#pragma once

#include "core/io/files.h"
#include "core/log/plain/plain_log.h"

#include <map>

namespace minikafka {

/// By group.
using CommittedOffsets = std::map<std::string, Offset, std::less<>>;

class OffsetsFile {
public:
    OffsetsFile(FileSystem& disk, Path path, ReportProblem report);

    /// Whether the file has changed since it was last loaded or stored.
    [[nodiscard]] bool isStale();
    /// A missing or empty file means no commits.
    Result<void> load();
    /// If this fails, `offsets()` stays as it was.
    Result<void> store(CommittedOffsets offsets, Durability durability);

    [[nodiscard]] const CommittedOffsets& offsets() const { return m_offsets; }
    [[nodiscard]] bool isDamaged() const { return m_damaged; }

private:
    void parse(const std::string& text);
    [[nodiscard]] FileState currentState();

    FileSystem& m_disk;
    Path m_path;
    ReportProblem m_report;
    FileState m_known;
    CommittedOffsets m_offsets;
    bool m_damaged = false;
};

} // namespace minikafka
