// What a consumer has really done with each record: processed it once, more than once, or never.
//
// A broker cannot know this. It stores one offset for a group, and trusts that offset. The ledger plays the role of the
// consumer's own database, so it survives a crash of the consumer. Comparing the ledger with the committed offset shows
// which records were repeated and which were lost.
#pragma once

#include "core/kafka/api/types.h"

#include <deque>
#include <functional>
#include <map>

namespace minikafka {

enum class Fate {
    Pending, ///< Not processed, but the commit has not passed it, so it can still be processed.
    Once,
    Repeated,
    Never,      ///< Not processed, and the commit has passed it.
    DeadLetter, ///< It could not be processed, and was set aside in another topic.
    Archived,   ///< Not processed, and its share group has given it up.
};

/// Neighbouring offsets with the same fate.
struct LedgerRun {
    OffsetRange offsets;
    Fate fate = Fate::Pending;
    std::int64_t times = 0; ///< How often each was processed.
};

/// Neighbouring offsets that were processed in one go.
struct LedgerTurn {
    OffsetRange offsets;
    bool isRepeat = false;
    bool isOvertaken = false; ///< This is their first time, and a later offset has been processed before.
};

/// Counts of records.
struct LedgerSummary {
    std::int64_t once = 0;
    std::int64_t repeated = 0;
    std::int64_t never = 0;
    std::int64_t deadLetters = 0;
    std::int64_t skipped = 0;    ///< Deliveries that were recognised as duplicates.
    std::optional<double> total; ///< The sum of the amounts. A repeated record is added each time.
    std::int64_t overtaken = 0;  ///< Records that were first processed after a later one.

    LedgerSummary& operator+=(const LedgerSummary& other);
};

class Ledger {
public:
    /// With more runs than this, the oldest are forgotten. They still count in the summary.
    static constexpr std::size_t maxRuns = 100'000;
    static constexpr std::size_t maxTurns = 40;

    /// The ledger starts at the lowest offset that was delivered. Earlier records never count as lost.
    void noteDelivery(Offset first) { m_first = std::min(first, m_first.value_or(first)); }
    void noteProcessed(Offset offset, std::optional<double> amount);
    void noteProcessed(OffsetRange offsets);
    /// A share group will not deliver these again.
    void noteArchived(OffsetRange offsets);
    void noteDeadLetter(Offset offset);
    void noteSkipped() { ++m_summary.skipped; }
    /// These offsets hold no record, so passing them loses nothing.
    void noteGap(OffsetRange offsets);

    /// An outside consumer, which has its own database, has committed these offsets. So they are not lost.
    void noteDoneElsewhere(OffsetRange offsets)
    {
        if (m_first)
            noteGap({std::max(offsets.first, *m_first), offsets.end});
    }

    /// The log has lost its records from `offset` on, and new records will get those offsets. The totals stay.
    void forgetFrom(Offset offset);

    [[nodiscard]] bool hasHandled(Offset offset) const { return at(offset).isHandled(); }
    /// Whether the consumer has handled `offset` or any later offset.
    [[nodiscard]] bool hasProcessedFrom(Offset offset) const
    {
        return !m_marks.empty() && offset < m_marks.rbegin()->first;
    }
    /// The first `most` runs inside `within`, in order. Gaps are left out.
    [[nodiscard]] std::vector<LedgerRun> runs(OffsetRange within, std::optional<Offset> committed,
                                              std::size_t most = maxRuns) const;
    [[nodiscard]] LedgerSummary summary(std::optional<Offset> committed) const;
    /// What was processed last, in the order in which that happened.
    [[nodiscard]] std::vector<LedgerTurn> order() const { return {m_order.begin(), m_order.end()}; }

private:
    struct Mark {
        std::int64_t times = 0;
        bool isDeadLetter = false;
        bool isGap = false;
        bool isArchived = false;

        bool operator==(const Mark&) const = default;
        [[nodiscard]] bool isHandled() const { return times > 0 || isDeadLetter; }
    };

    [[nodiscard]] Mark at(Offset offset) const;
    /// Calls `change` for each part of `offsets` that has one mark.
    void changeMarks(OffsetRange offsets, const std::function<void(OffsetRange, Mark&)>& change);
    /// All of `offsets` must have the same mark so far.
    void set(OffsetRange offsets, Mark mark);

    /// A mark applies from its offset up to the next mark. So a million records, each processed once, take two entries.
    std::map<Offset, Mark> m_marks;
    std::optional<Offset> m_first;
    std::int64_t m_marked = 0; ///< How many offsets have a mark.
    LedgerSummary m_summary;   ///< `never` counts only archived records. For a consumer it depends on the commit.
    Offset m_furthest = 0;     ///< The offset after the highest one that was processed.
    std::deque<LedgerTurn> m_order;
};

} // namespace minikafka
