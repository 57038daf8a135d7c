#include "core/teaching/actors/ledger.h"

namespace minikafka {

LedgerSummary& LedgerSummary::operator+=(const LedgerSummary& other)
{
    once += other.once;
    repeated += other.repeated;
    never += other.never;
    deadLetters += other.deadLetters;
    skipped += other.skipped;
    overtaken += other.overtaken;
    if (other.total)
        total = total.value_or(0) + *other.total;
    return *this;
}

void Ledger::noteProcessed(Offset offset, std::optional<double> amount)
{
    noteProcessed({offset, offset + 1});
    if (amount)
        m_summary.total = m_summary.total.value_or(0) + *amount;
}

void Ledger::noteProcessed(OffsetRange offsets)
{
    changeMarks(offsets, [this](OffsetRange part, Mark& mark) {
        const LedgerTurn turn{part, mark.times > 0, mark.times == 0 && part.first < m_furthest};
        m_summary.never -= std::exchange(mark.isArchived, false) ? part.size() : 0;
        m_summary.overtaken += turn.isOvertaken ? part.size() : 0;
        mark.isGap = false;
        if (++mark.times == 1) {
            m_summary.once += part.size();
        } else if (mark.times == 2) {
            m_summary.once -= part.size();
            m_summary.repeated += part.size();
        }
        if (m_order.size() == maxTurns)
            m_order.pop_front();
        m_order.push_back(turn);
    });
    m_furthest = std::max(m_furthest, offsets.end);
}

void Ledger::noteArchived(OffsetRange offsets)
{
    changeMarks(offsets, [this](OffsetRange part, Mark& mark) {
        if (mark == Mark{}) {
            mark.isArchived = true;
            m_summary.never += part.size();
        }
    });
}

void Ledger::noteDeadLetter(Offset offset)
{
    Mark mark = at(offset);
    if (!std::exchange(mark.isDeadLetter, true))
        ++m_summary.deadLetters;
    set({offset, offset + 1}, mark);
}

void Ledger::noteGap(OffsetRange offsets)
{
    // Some of them may have been processed before compaction removed them, and that stays true.
    changeMarks(offsets, [](OffsetRange, Mark& mark) { mark.isGap = mark.isGap || mark == Mark{}; });
}

void Ledger::changeMarks(OffsetRange offsets, const std::function<void(OffsetRange, Mark&)>& change)
{
    for (Offset from = offsets.first; from < offsets.end;) {
        const auto next = m_marks.upper_bound(from);
        const OffsetRange part{from, next == m_marks.end() ? offsets.end : std::min(next->first, offsets.end)};
        Mark mark = at(from);
        change(part, mark);
        set(part, mark);
        from = part.end;
    }
}

void Ledger::forgetFrom(Offset offset)
{
    m_furthest = std::min(m_furthest, offset);
    while (hasProcessedFrom(offset)) {
        const auto end = std::prev(m_marks.end());
        set({std::max(std::prev(end)->first, offset), end->first}, {});
    }
}

std::vector<LedgerRun> Ledger::runs(OffsetRange within, std::optional<Offset> committed, std::size_t most) const
{
    const OffsetRange passed{m_first.value_or(0), m_first ? committed.value_or(0) : 0};
    std::vector<LedgerRun> found;
    for (Offset from = within.first; from < within.end && found.size() < most;) {
        const Mark mark = at(from);
        const auto next = m_marks.upper_bound(from);
        Offset to = next == m_marks.end() ? within.end : std::min(next->first, within.end);

        Fate fate = mark.isDeadLetter ? Fate::DeadLetter
                    : mark.isArchived ? Fate::Archived
                    : mark.times > 1  ? Fate::Repeated
                                      : Fate::Once;
        if (mark == Mark{}) {
            fate = passed.contains(from) ? Fate::Never : Fate::Pending;
            if (!passed.isEmpty() && from < passed.end)
                to = std::min(to, from < passed.first ? passed.first : passed.end);
        }
        if (!mark.isGap)
            found.push_back({{from, to}, fate, mark.times});
        from = to;
    }
    return found;
}

LedgerSummary Ledger::summary(std::optional<Offset> committed) const
{
    LedgerSummary summary = m_summary;
    if (!m_first || committed <= m_first)
        return summary;

    // Count from the newest mark backwards, because usually only a few marks are after the commit.
    std::int64_t markedBehind = m_marked;
    Offset end = INT64_MAX;
    for (auto run = m_marks.rbegin(); run != m_marks.rend() && end > *committed; end = (run++)->first) {
        if (run->second != Mark{})
            markedBehind -= end - std::max(run->first, *committed);
    }
    summary.never = *committed - *m_first - markedBehind;
    return summary;
}

Ledger::Mark Ledger::at(Offset offset) const
{
    const auto next = m_marks.upper_bound(offset);
    return next == m_marks.begin() ? Mark{} : std::prev(next)->second;
}

void Ledger::set(OffsetRange offsets, Mark mark)
{
    if (at(offsets.first) != Mark{})
        m_marked -= offsets.end - offsets.first;
    if (mark != Mark{})
        m_marked += offsets.end - offsets.first;
    m_marks.try_emplace(offsets.end, at(offsets.end));
    m_marks[offsets.first] = mark;
    for (const Offset edge : {offsets.end, offsets.first}) {
        if (at(edge - 1) == at(edge))
            m_marks.erase(edge);
    }

    while (m_marks.size() > maxRuns) {
        const auto oldest = m_marks.extract(m_marks.begin());
        m_first = m_marks.begin()->first;
        if (oldest.mapped() != Mark{})
            m_marked -= *m_first - oldest.key();
    }
}

} // namespace minikafka
