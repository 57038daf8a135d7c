// What a consumer has really done with each record: processed it once, more than once, or never.
//
// A broker cannot know this. It stores one number for a group, and takes that number on trust. The ledger stands for
// the consumer's own database, where its results go, so it survives a crash of the consumer. Comparing it with the
// committed offset is what shows duplicates and losses.
#pragma once

#include "core/kafka/api/types.h"

#include <map>

namespace minikafka {

enum class Fate {
    Pending, ///< Not processed, and the commit has not passed it, so it may yet be.
    Once,
    Repeated,
    Never,      ///< Not processed, and the commit has passed it.
    DeadLetter, ///< It could not be processed, and was set aside in another topic.
};

/// Neighbouring offsets with the same story.
struct LedgerRun {
    OffsetRange offsets;
    Fate fate = Fate::Pending;
    std::int64_t times = 0; ///< How often each was processed.

    bool operator==(const LedgerRun&) const = default;
};

/// Counts of records.
struct LedgerSummary {
    std::int64_t once = 0;
    std::int64_t repeated = 0;
    std::int64_t never = 0;
    std::int64_t deadLetters = 0;
    std::int64_t skipped = 0;    ///< Deliveries that were recognised as duplicates.
    std::optional<double> total; ///< Of the amounts, counted each time that one was processed.

    bool operator==(const LedgerSummary&) const = default;
    LedgerSummary& operator+=(const LedgerSummary& other);
};

class Ledger {
public:
    /// Past this many runs the oldest are forgotten, though they stay in the summary.
    static constexpr std::size_t maxRuns = 100'000;

    /// The ledger speaks only of offsets from the lowest one that was delivered: what came before is not its business.
    void noteDelivery(Offset first);
    void noteProcessed(Offset offset, std::optional<double> amount);
    void noteDeadLetter(Offset offset);
    void noteSkipped() { ++m_summary.skipped; }
    /// These offsets hold no record, so passing them loses nothing.
    void noteGap(OffsetRange offsets);

    /// A member with a database of its own has committed these, so they are not lost either.
    void noteDoneElsewhere(OffsetRange offsets)
    {
        if (m_first)
            noteGap({std::max(offsets.first, *m_first), offsets.end});
    }

    /// An election has lost the records from `offset` on, and others will get their offsets. The totals stay.
    void forgetFrom(Offset offset);

    [[nodiscard]] bool hasHandled(Offset offset) const;
    /// Whether it has dealt with `offset` or with any after it.
    [[nodiscard]] bool hasProcessedFrom(Offset offset) const
    {
        return !m_marks.empty() && offset < m_marks.rbegin()->first;
    }
    /// The first `most` runs inside `within`, in order. Gaps are left out.
    [[nodiscard]] std::vector<LedgerRun> runs(OffsetRange within, std::optional<Offset> committed,
                                              std::size_t most = maxRuns) const;
    [[nodiscard]] LedgerSummary summary(std::optional<Offset> committed) const;

private:
    struct Mark {
        std::int64_t times = 0;
        bool isDeadLetter = false;
        bool isGap = false;

        bool operator==(const Mark&) const = default;
    };

    [[nodiscard]] Mark at(Offset offset) const;
    /// All of `offsets` must have the same mark so far.
    void set(OffsetRange offsets, Mark mark);

    /// Each mark holds from its offset until the next. So a million records, each processed once, take two entries.
    std::map<Offset, Mark> m_marks;
    std::optional<Offset> m_first;
    std::int64_t m_marked = 0; ///< How many offsets have a mark.
    LedgerSummary m_summary;   ///< All but `never`, which depends on the commit.
};

} // namespace minikafka
