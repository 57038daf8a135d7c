// One broker's copy of a partition: a log of segments, and the epochs in it. It can copy from another, and cut its
// tail.
//
// A follower stores the leader's batches byte for byte, offsets and epochs included, and starts a segment wherever the
// leader has. So the files of two replicas that are in step are equal, which `diff` will confirm.
//
// The epochs reach their file before the batches do, and leave it afterwards. After a crash the file may therefore name
// epochs past the end of the log, which are dropped. Only a power cut can leave it lacking one, and then it is made
// again from the batches.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/log/leader_epochs.h"
#include "core/kafka/log/segments/segmented_log.h"

namespace minikafka {

class Replica {
public:
    /// A follower takes no more than this in one fetch, unless a single batch is larger.
    static constexpr std::int64_t maxFetchBytes = std::int64_t(4) << 20;

    Replica(FileSystem& disk, Durability durability, ReportProblem report);

    Result<void> open(const Path& folder, const LogConfig& config, bool mayRepair);
    /// Forgets all that is not in the files.
    void crash() { m_log.reset(); }

    /// Null while it is not open. The rest may be used only if it is.
    [[nodiscard]] const std::shared_ptr<SegmentedLog>& log() const { return m_log; }
    [[nodiscard]] bool isUsable() const { return m_log && !m_log->offlineReason(); }

    [[nodiscard]] Offset end() const { return m_log->logEndOffset(); }
    [[nodiscard]] const LeaderEpochs& epochs() const { return m_epochs; }
    /// That of its last record, or -1.
    [[nodiscard]] int lastEpoch() const { return m_epochs.epochAt(end() - 1); }
    [[nodiscard]] Offset agreedEndWith(const Replica& leader) const;

    /// It leads from now on. This must succeed before it appends.
    Result<void> lead(int epoch);

    /// Appends what `leader` has, up to `upTo`. `fresh` may be the batches that the leader has just appended.
    Result<void> copyFrom(const Replica& leader, Offset upTo, std::string_view fresh);
    /// Rolls where the leader has, and drops the segments that the leader's retention has.
    Result<void> matchSegments(const Replica& leader);
    Result<void> cutAt(Offset offset);
    /// Whether records are missing from the start or the middle of its log that `other` has, and no cleaning explains
    /// it.
    [[nodiscard]] bool hasLostSomeOf(const Replica& other) const;

private:
    Result<void> loadEpochs();
    Result<void> storeEpochs(const LeaderEpochs& epochs);
    Result<void> copyStored(SegmentedLog& source, Offset upTo);
    Result<void> append(std::string_view batches);

    FileSystem& m_disk;
    Durability m_durability;
    ReportProblem m_report;
    std::shared_ptr<SegmentedLog> m_log;
    LeaderEpochs m_epochs;
    std::optional<LeaderEpochs> m_stored;
};

} // namespace minikafka
