// Compaction (cleanup.policy=compact): of the records with one key, only the last is kept. The log turns into a table.
//
// 1. Read the *dirty* part, which has not been compacted yet, and build a map from each key to its last offset.
// 2. Copy the closed segments into *drafts*, without the records whose key has a later offset in the map. A *group* of
//    small neighbouring segments goes into one draft.
// 3. Replace the group with its draft (SegmentedLog::replaceSegments). A crash leaves some groups compacted and the
//    rest unchanged. The oldest group is first, so a tombstone is never removed before the values that it deletes.
//
// No offset changes, so gaps appear. The active segment is not even read: a newer value there removes nothing yet. A
// tombstone must stay long enough for slow consumers to see it. The first compaction gives its batch a *delete
// horizon*, which is delete.retention.ms from now. A compaction after that time drops the tombstone.
//
// Compaction stops at the last stable offset, so every transaction that it meets is decided. It removes aborted
// records, and they replace nothing. A marker whose transaction has no record left is treated like a tombstone.
//
// A segment with a damaged batch is not changed, because that batch may hold a key's last value. The other segments are
// compacted, but they keep their tombstones: the values that those delete may still be in the damaged segment.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"

#include <set>
#include <unordered_map>

namespace minikafka {

class Compaction {
public:
    /// When the key map uses this much memory, the rest of the dirty part waits for another pass.
    static constexpr std::int64_t usualMapBytes = std::int64_t(32) << 20;

    /// Whether compaction should start by itself: enough is dirty, a record waited too long, or a tombstone expired.
    [[nodiscard]] static bool isDue(const SegmentedLog& log, TimestampMs now, Offset limit = INT64_MAX);

    /// Compacts only below the recovery point and below `limit`, because a record that may still be truncated must not
    /// remove an older record. Until the compaction is finished, only appends may change the log.
    Compaction(SegmentedLog& log, TimestampMs now, std::int64_t maxMapBytes = usualMapBytes, Offset limit = INT64_MAX);
    Compaction(const Compaction&) = delete;
    Compaction& operator=(const Compaction&) = delete;
    ~Compaction();

    /// Does a few milliseconds of work. Returns true when the compaction is finished.
    Result<bool> step();
    [[nodiscard]] const CompactionReport& report() const { return m_report; }

private:
    void startPass();
    Result<void> mapSome();
    Result<void> startGroup();
    Result<void> copySome();
    Result<void> finishGroup();
    /// Deletes the draft, and starts the group again without the segment that holds `damage`.
    Result<void> leaveOut(const StoredBatch& damage);
    /// Appends what is kept of `batch` to `out`. Returns the work done, in bytes. Fails with Corrupt for damage.
    Result<std::int64_t> filter(const StoredBatch& batch, std::string& out);
    Result<std::int64_t> filterRecords(const StoredBatch& batch, std::string& out);
    Result<void> filterMarker(const StoredBatch& marker, std::string& out);
    [[nodiscard]] bool isAborted(const BatchHeader& header) const
    {
        return m_log.transactions().standingOf(header) == BatchStanding::Aborted;
    }
    [[nodiscard]] TimestampMs newHorizon() const
    {
        return m_now + std::min(m_log.config().deleteRetentionMs, INT64_MAX - m_now);
    }
    [[nodiscard]] std::optional<Removal> judge(const RecordView& record, const BatchHeader& header) const;

    SegmentedLog& m_log;
    TimestampMs m_now;
    std::int64_t m_maxMapBytes;
    CompactionReport m_report;
    Offset m_next = 0; ///< Where the next step starts.

    std::unordered_map<std::string, Offset> m_lastOffsets;
    std::int64_t m_mapBytes = 0;
    std::optional<Offset> m_mappedTo; ///< The end of the offsets that the key map covers. Empty until the map is built.

    std::unique_ptr<LogSegment> m_draft;
    Offset m_groupEnd = 0;
    std::size_t m_groupSize = 0;
    std::int64_t m_groupBytes = 0;
    bool m_hasChanged = false;
    CompactionReport m_reportBeforeGroup;
    std::set<Offset> m_damagedSegments;            ///< Their base offsets.
    std::set<std::int64_t> m_producersWithRecords; ///< Those that have kept a batch since their last marker.
    EmptiedMarkers m_emptiedMarkers;               ///< In the draft's group.
};

} // namespace minikafka
