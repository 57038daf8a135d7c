// Compaction (cleanup.policy=compact): of the records with one key, only the last is kept. The log turns into a table.
//
// 1. Read the *dirty* part, which no compaction has seen yet, and note each key's last offset.
// 2. Copy the closed segments from the start, leaving out each record that has a later one in that map. Neighbours that
//    have become small are copied into one file.
// 3. Swap each copy in (SegmentedLog::replaceSegments). A crash leaves some segments compacted and the rest as they
//    were. They go oldest first, so a tombstone never goes before the values that it deletes.
//
// No offset changes, so gaps appear. The active segment is not even read: a newer value there removes nothing yet.
// A tombstone must stay long enough for slow readers to see it. The first pass stamps its batch with a *delete
// horizon*, delete.retention.ms from now, and a pass after that drops it.
//
// A segment with a damaged batch is left as it is, since that batch may hold a key's last value. The others are
// compacted, but their tombstones stay: the values that they delete may be in the segment that was left.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

#include <set>
#include <unordered_map>

namespace minikafka {

class Compaction {
public:
    /// When the keys take this much memory, the rest of the dirty part waits for another pass.
    static constexpr std::int64_t usualMapBytes = std::int64_t(32) << 20;

    /// Whether there is enough to gain for it to start by itself.
    [[nodiscard]] static bool isDue(const SegmentedLog& log, TimestampMs now, Offset limit = INT64_MAX);

    /// It covers only what lies below the recovery point, and below `limit`: a record that may yet be cut must not
    /// remove another. Until it is done, only appends may change the log.
    Compaction(SegmentedLog& log, TimestampMs now, std::int64_t maxMapBytes = usualMapBytes, Offset limit = INT64_MAX);
    Compaction(const Compaction&) = delete;
    Compaction& operator=(const Compaction&) = delete;
    ~Compaction();

    /// Does a few milliseconds' work. Answers whether that was the last.
    Result<bool> step();
    [[nodiscard]] const CompactionReport& report() const { return m_report; }

private:
    void startPass();
    Result<void> mapSome();
    Result<void> startGroup();
    Result<void> copySome();
    Result<void> finishGroup();
    /// Drops the draft, and starts the group again without the segment that holds `damage`.
    Result<void> leaveOut(const StoredBatch& damage);
    /// Appends what survives of `batch`. Answers with the work that it was, in bytes. Fails with Corrupt for damage.
    Result<std::int64_t> filter(const StoredBatch& batch, std::string& out);
    [[nodiscard]] std::optional<Removal> judge(const RecordView& record, const BatchHeader& header) const;

    SegmentedLog& m_log;
    TimestampMs m_now;
    std::int64_t m_maxMapBytes;
    CompactionReport m_report;
    Offset m_next = 0; ///< Where the next step starts.

    std::unordered_map<std::string, Offset> m_lastOffsets;
    std::int64_t m_mapBytes = 0;
    std::optional<Offset> m_mappedTo; ///< Once the map is made.

    std::unique_ptr<LogSegment> m_draft;
    Offset m_groupEnd = 0;
    std::size_t m_groupSize = 0;
    std::int64_t m_groupBytes = 0;
    bool m_hasChanged = false;
    CompactionReport m_reportBeforeGroup;
    std::set<Offset> m_damagedSegments; ///< By base offset.
};

} // namespace minikafka
