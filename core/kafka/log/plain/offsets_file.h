// offsets.json holds a plain topic's committed offsets: for each group, the next offset that it should read.
//
//     {
//       "analytics": 8,
//       "billing": 3
//     }
//
// A commit writes a new file and renames it over the old one, so a crash leaves either the old or the new offsets.
// Kafka stores commits as records in the topic __consumer_offsets. So do our segmented topics (commit_store.h).
//
// If somebody breaks the file in an editor, we read the entries that are still complete. For the other groups we keep
// the offsets that are in memory. A commit that is in neither place is *lost*, and is written as null. We do not change
// the broken file, so the user can repair it. If a commit comes before that, the file is saved under another name.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/log/plain/plain_log.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

class OffsetsFile {
public:
    /// The metadata texts that Kafka clients attach to their commits on a plain topic. They have their own file, so
    /// that offsets.json holds only one number for each group. The file is created only when a commit has metadata.
    ///
    ///     ["billing",8,"batch 41"]
    ///
    /// A line is valid only while the group's committed offset equals its number. This file is written before
    /// offsets.json, with lines for both the old and the new commits. So a crash between the two writes does not lose
    /// the old metadata.
    static constexpr std::string_view metadataFileName = "offsets.json.metadata";

    OffsetsFile(FileSystem& disk, Path path, ReportProblem report)
        : m_disk(disk)
        , m_path(std::move(path))
        , m_report(std::move(report))
    {
    }

    /// Whether the file has changed since it was last loaded or stored.
    [[nodiscard]] bool isStale() { return currentState() != m_known; }
    /// A missing file means no commits.
    Result<void> load();
    /// If this fails, `offsets()` stays as it was.
    Result<void> store(CommittedOffsets offsets, Durability durability);

    [[nodiscard]] const CommittedOffsets& offsets() const { return m_offsets; }
    [[nodiscard]] bool isDamaged() const { return m_damaged; }

private:
    [[nodiscard]] CommittedOffsets parse(const std::string& text);
    void keepWhatWeKnew(CommittedOffsets& found) const;
    [[nodiscard]] FileState currentState() { return m_disk.state(m_path).value_or(FileState{}); }
    [[nodiscard]] Path metadataPath() const { return m_path.parent_path() / metadataFileName; }

    FileSystem& m_disk;
    Path m_path;
    ReportProblem m_report;
    std::string m_metadata; ///< The metadata file's content, so that an unchanged file is not written again.
    FileState m_known;
    CommittedOffsets m_offsets;
    bool m_wasLoaded = false;
    bool m_damaged = false;
};

} // namespace minikafka
