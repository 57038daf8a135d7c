// The texts that Kafka clients keep with their commits on a plain topic. They have a file of their own, so that
// offsets.json stays one number for each group. The file is there only if some commit has such a text.
//
//     ["billing",8,"batch 41"]
//
// A line counts only while the group's commit is at that offset. This file is written before offsets.json, with the
// lines of both the old commits and the new ones. So after a crash between the two, the old commits have their texts.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

class CommitMetadataFile {
public:
    CommitMetadataFile(FileSystem& disk, Path path) : m_disk(disk), m_path(std::move(path)) {}

    /// Reads the file, and gives each commit its text.
    Result<void> addTo(CommittedOffsets& commits);
    Result<void> store(const CommittedOffsets& before, const CommittedOffsets& after, Durability durability);

private:
    FileSystem& m_disk;
    Path m_path;
    std::string m_text; ///< What the file holds.
};

} // namespace minikafka
