// The metadata texts that Kafka clients attach to their commits on a plain topic. They have their own file, so that
// offsets.json holds only one number for each group. The file is created only when a commit has metadata.
//
//     ["billing",8,"batch 41"]
//
// A line is valid only while the group's committed offset equals its number. This file is written before offsets.json,
// with lines for both the old and the new commits. So a crash between the two writes does not lose the old metadata.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

class CommitMetadataFile {
public:
    CommitMetadataFile(FileSystem& disk, Path path) : m_disk(disk), m_path(std::move(path)) {}

    /// Reads the file, and sets the metadata of each commit that has a valid line.
    Result<void> addTo(CommittedOffsets& commits);
    Result<void> store(const CommittedOffsets& before, const CommittedOffsets& after, Durability durability);

private:
    FileSystem& m_disk;
    Path m_path;
    std::string m_text; ///< The file's current content, so that an unchanged file is not written again.
};

} // namespace minikafka
