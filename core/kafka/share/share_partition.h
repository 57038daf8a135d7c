// What one share group remembers of one partition. Read api/record_state.h first.
//
//     offset    2    3  |  4           5          6          7          |  8    9
//               finished|  available   accepted   rejected   acquired   |  never handed out
//                       ^ start offset                                  ^ end offset
//
// Only the records between the two offsets have a state. They are *in flight*. The start offset moves on as soon as
// the record at it is finished, and the number of offsets in flight has a limit. So the memory does not grow with the
// log. Neighbours with the same state are kept as one run.
//
// This class does no I/O and has no clock. It is a small value: the broker changes a copy, stores that, and only then
// keeps it.
#pragma once

#include "core/kafka/api/share_protocol.h"
#include "core/kafka/api/share_records.h"

namespace minikafka::share {

/// The time on the broker's two clocks. The window can pause the time of its own workers, but not of outside clients.
struct Now {
    Milliseconds wall{0};
    Milliseconds paced{0};

    [[nodiscard]] Milliseconds of(const ShareWorker& worker) const { return worker.client.isOutside ? wall : paced; }
};

struct Lock {
    std::shared_ptr<const ShareWorker> holder = {};
    Milliseconds end{0}; ///< On the holder's clock.

    bool operator==(const Lock&) const = default;
};

struct Run {
    OffsetRange offsets;
    RecordState state = RecordState::Available;
    int deliveryCount = 0;
    Lock lock = {}; ///< Set only while the records are acquired.
};

class SharePartition {
public:
    /// The runs that a call has changed, as they are afterwards. Each still has the lock that it had.
    using Changes = std::vector<Run>;

    explicit SharePartition(Offset startOffset = 0, std::span<const StateBatch> stored = {});

    [[nodiscard]] Offset startOffset() const { return m_start; }
    [[nodiscard]] Offset endOffset() const { return m_runs.empty() ? m_start : m_runs.back().offsets.end; }
    [[nodiscard]] const std::vector<Run>& runs() const { return m_runs; }
    /// How many of these offsets the group has not finished.
    [[nodiscard]] std::int64_t unfinishedIn(OffsetRange offsets) const;
    /// What to store. A lock is left out, and so is the delivery that it belongs to.
    [[nodiscard]] std::vector<StateBatch> stateBatches() const;

    /// The first available offsets from `from` on. Behind the end offset, all are available.
    [[nodiscard]] Run nextAvailable(Offset from) const;
    /// `offsets` must be available, and must not begin after the end offset.
    void acquire(OffsetRange offsets, const Lock& lock);
    /// These offsets hold no record for the group, so those that are available are archived.
    void skip(OffsetRange offsets);

    /// `lockEnd` is for a renewal. Fails with Conflict, and changes nothing, unless the member holds all the records.
    Result<Changes> acknowledge(const std::string& memberId, const Acknowledgement& it, int deliveryLimit,
                                const std::function<Milliseconds(const ShareWorker&)>& lockEnd);
    /// Releases the records of each lock that `isOver`.
    Changes releaseIf(const std::function<bool(const Lock&)>& isOver, int deliveryLimit);
    /// Goes back to what is stored, as a new leader does.
    Changes dropLocks();
    /// The log has lost its records from `end` on, and new records will get those offsets.
    void cutAt(Offset end);

private:
    /// Calls `change` for the runs inside `offsets`, after it has split those that reach over either end.
    void changeRuns(OffsetRange offsets, const std::function<void(Run&)>& change);
    void splitAt(Offset offset);
    /// Joins equal neighbours, and moves the start offset past what is finished.
    void tidy();
    [[nodiscard]] Result<void> checkHolds(const std::string& memberId, OffsetRange offsets) const;

    Offset m_start;
    std::vector<Run> m_runs; ///< From the start offset to the end offset, with no holes.
};

} // namespace minikafka::share
