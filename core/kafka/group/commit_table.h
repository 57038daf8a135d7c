// Every group's commits, as they follow from the records of __consumer_offsets. There is no I/O here.
//
// A commit inside a transaction is *pending* until its producer's marker arrives. If two commits have the same group
// and partition, the one that is later in the log wins, whichever is committed first. Compaction follows that rule too.
#pragma once

#include "core/kafka/api/types.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

using CommitsByPartition = std::map<TopicPartition, CommittedOffsets>;

struct PendingCommit {
    ProducerIdAndEpoch producer;
    TopicPartition where;
    CommitChange change;
};

struct CommitTable {
    CommitsByPartition commits;
    std::vector<PendingCommit> pending; ///< In the order of the log.

    void apply(const TopicPartition& where, const CommitChange& change);
    void addPending(PendingCommit commit);
    void endTransaction(std::int64_t producerId, TransactionResult result);
};

} // namespace minikafka
