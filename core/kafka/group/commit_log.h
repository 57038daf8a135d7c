// Reading __consumer_offsets from its files, and what damage in them means.
//
// In any other log, a damaged batch is an error for whoever reads it. Here it is worse: the batch may have held a
// group's last commit, and without it that group would go back to an older one, or to the start, and nobody would know.
//
// - A commit that comes after the damage is still valid.
// - If only one byte of a small batch is wrong, the checksum shows which, and the commit is restored.
// - Otherwise nobody can tell whose commit it was. Every commit before it counts as *lost*, and so does that of any
//   group that has none. Such a group gets an error until somebody resets it.
//
// The log is then rewritten, so that this analysis is needed only once. The damaged files are kept beside the new log.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/group/commit_table.h"

namespace minikafka {

/// Lists every partition that could have commits in the log.
using ListPartitions = std::function<std::vector<TopicPartition>()>;

struct CommitLog {
    CommitTable table;
    std::string damage = {}; ///< The first damage that was found, as a sentence. Empty if there is none.
    bool hasLostCommits = false;
    Offset end = 0;
};

Result<CommitLog> readCommitLog(FileSystem& disk, const Path& folder, Durability durability,
                                const ListPartitions& allPartitions);
/// Writes one record for each commit into a new segment, and then sets the old segments aside.
Result<void> rewriteCommitLog(FileSystem& disk, const Path& folder, const CommitLog& log, TimestampMs now);

} // namespace minikafka
