// One broker's replica of a partition: a log of segments, and the leader epochs in it.
//
// A follower stores the leader's batches byte for byte, offsets and epochs included, and starts a segment wherever the
// leader has. So the files of two replicas that are in step are equal, which `diff` will confirm.
//
// An epoch is written to the epoch file before its batches are written, and is removed after they are removed. So after
// a crash the file may name epochs past the end of the log, and these are dropped. Only after a power cut can the file
// lack an epoch. Then the file is rebuilt from the batches.
#pragma once

#include "core/kafka/partition/segmented_partition.h"

namespace minikafka {

class Replica {
public:
    /// A follower takes no more than this in one fetch, unless a single batch is larger.
    static constexpr std::int64_t maxFetchBytes = std::int64_t(4) << 20;

    Replica(const Partition& partition, int broker) : m_partition(partition), m_broker(broker) {}

    [[nodiscard]] BrokerContext& context() const { return m_context; }
    [[nodiscard]] int broker() const { return m_broker; }
    /// Reports a problem once, however often it is met. An empty text says that the problem is over.
    void noteProblem(const std::string& problem) { m_context.reportOnce(m_partition.where(), problem, m_problem); }
    [[nodiscard]] const std::string& problem() const { return m_problem; }

    Result<void> open(const Path& folder, const LogConfig& config, bool mayRepair);
    /// Drops the state in memory, as a crash would. Only the files remain.
    void crash();
    /// Whether the log is shorter now than it was before crash().
    [[nodiscard]] bool hasShrunk() const { return end() < m_endBeforeCrash; }

    /// Null while the log is not open. The functions below need an open log.
    [[nodiscard]] const std::shared_ptr<SegmentedLog>& log() const { return m_log; }
    [[nodiscard]] bool isUsable() const { return m_log && !m_log->offlineReason(); }

    [[nodiscard]] Offset end() const { return m_log->logEndOffset(); }
    [[nodiscard]] const LeaderEpochs& epochs() const { return m_epochs; }
    /// The epoch of the last record, or -1.
    [[nodiscard]] int lastEpoch() const { return m_epochs.epochAt(end() - 1); }
    [[nodiscard]] Offset agreedEndWith(const Replica& leader) const;

    /// Makes this replica the leader. It must succeed before the replica appends.
    Result<void> lead(int epoch);

    /// Appends what `leader` has, up to `upTo`. `fresh` may be the batches that the leader has just appended.
    Result<void> copyFrom(const Replica& leader, Offset upTo, std::string_view fresh);
    /// Rolls where the leader has rolled, and removes the segments that the leader's retention has removed.
    Result<void> matchSegments(const Replica& leader);
    Result<void> cutAt(Offset offset);
    /// Whether `other` has records that are missing from the start or the middle of this log, although neither
    /// retention nor compaction can have removed them.
    [[nodiscard]] bool hasLostSomeOf(const Replica& other) const;

private:
    [[nodiscard]] ReportProblem reporter() const;
    Result<void> loadEpochs();
    Result<void> storeEpochs(const LeaderEpochs& epochs);
    Result<void> copyStored(SegmentedLog& source, Offset upTo);
    Result<void> append(std::string_view batches);

    const Partition& m_partition;
    BrokerContext& m_context = m_partition.context();
    int m_broker;
    std::string m_problem;
    Offset m_endBeforeCrash = 0;
    std::shared_ptr<SegmentedLog> m_log;
    LeaderEpochs m_epochs;
    std::optional<LeaderEpochs> m_stored;
};

} // namespace minikafka
