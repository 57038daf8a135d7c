// Stores the commits for topics of segments. Like everything else in Kafka, they are kept in a log.
//
// A commit is one more record in the compacted topic __consumer_offsets (internal_log.h), and an entry in a table in
// memory (commit_table.h). So a transaction can include commits: it treats that log like any other partition.
#pragma once

#include "core/kafka/group/commit_log.h"
#include "core/kafka/partition/internal_log.h"

namespace minikafka {

class CommitStore final : public CommitStorage {
public:
    CommitStore(BrokerContext& context, Path clusterFolder, ListPartitions allPartitions);

    [[nodiscard]] InternalLog& log() { return m_log; }
    [[nodiscard]] const InternalLog& log() const { return m_log; }

    void refreshCommits() override { m_log.refresh(); }
    Result<void> checkReadable() const override;
    [[nodiscard]] const CommittedOffsets& commitsOn(const TopicPartition& where) const override;
    Result<void> storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                              Durability durability) override;

    /// Forgets every commit on the topic, stores `offsets` for its partition 0, and syncs.
    Result<void> replace(const std::string& topic, const CommittedOffsets& offsets);

    // The commits of open transactions. Those on a plain topic wait here too.

    [[nodiscard]] const std::vector<PendingCommit>& pending() const { return m_table.pending; }
    Result<void> storePending(PendingCommit commit);
    Result<void> storeMarker(const TransactionMarker& marker);

private:
    /// Returns whether opening the log may repair its files. A repair must wait while they hold unsaved commits.
    Result<bool> readLog(bool mayRepair, const ReportProblem& report);
    void forgetAll();
    Result<void> append(const TopicPartition& where, std::span<const CommitChange> changes, const Packing& packing,
                        Durability durability);

    BrokerContext& m_context;
    ListPartitions m_allPartitions;
    InternalLog m_log;
    bool m_isKnown = false; ///< The log has been read.
    CommitTable m_table;
};

} // namespace minikafka
