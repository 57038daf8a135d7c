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
// If a hand edit breaks the file, we take the entries that are still whole, and keep the numbers that we knew for the
// others. A commit that is known in neither way is *lost*, and is written as null. We leave the broken file alone, so
// that it can be mended. Should a commit come first, the broken file is set aside.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/log/plain/commit_metadata_file.h"
#include "core/kafka/log/plain/plain_log.h"

namespace minikafka {

class OffsetsFile {
public:
    static constexpr std::string_view metadataFileName = "offsets.json.metadata";

    OffsetsFile(FileSystem& disk, Path path, ReportProblem report);

    /// Whether the file has changed since it was last loaded or stored.
    [[nodiscard]] bool isStale();
    /// A missing file means no commits.
    Result<void> load();
    /// If this fails, `offsets()` stays as it was.
    Result<void> store(CommittedOffsets offsets, Durability durability);

    [[nodiscard]] const CommittedOffsets& offsets() const { return m_offsets; }
    [[nodiscard]] bool isDamaged() const { return m_damaged; }

private:
    [[nodiscard]] CommittedOffsets parse(const std::string& text);
    void keepWhatWeKnew(CommittedOffsets& found) const;
    [[nodiscard]] FileState currentState();

    FileSystem& m_disk;
    Path m_path;
    ReportProblem m_report;
    CommitMetadataFile m_metadata;
    FileState m_known;
    CommittedOffsets m_offsets;
    bool m_wasLoaded = false;
    bool m_damaged = false;
};

} // namespace minikafka
