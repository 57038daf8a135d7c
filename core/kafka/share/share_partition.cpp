#include "core/kafka/share/share_partition.h"

namespace minikafka::share {
namespace {

/// A record that has failed is delivered again, unless it has used up its deliveries.
RecordState stateAfterFailure(const Run& run, int deliveryLimit)
{
    return run.deliveryCount >= deliveryLimit ? RecordState::Archived : RecordState::Available;
}

void endLock(Run& run, RecordState state, SharePartition::Changes& changes)
{
    run.state = state;
    changes.push_back(run);
    run.lock = {};
}

} // namespace

SharePartition::SharePartition(Offset startOffset, std::span<const StateBatch> stored) : m_start(startOffset)
{
    for (const StateBatch& it : stored) {
        if (it.offsets.first > endOffset())
            m_runs.push_back({{endOffset(), it.offsets.first}});
        m_runs.push_back({it.offsets, it.state, it.deliveryCount});
    }
    tidy();
}

Run SharePartition::nextAvailable(Offset from) const
{
    auto run = std::ranges::upper_bound(m_runs, from, {}, [](const Run& it) { return it.offsets.end; });
    run = std::find_if(run, m_runs.end(), [](const Run& it) { return it.state == RecordState::Available; });
    Run found = run == m_runs.end() ? Run{{endOffset(), INT64_MAX}} : *run;
    found.offsets.first = std::max(found.offsets.first, from);
    return found;
}

void SharePartition::acquire(OffsetRange offsets, const Lock& lock)
{
    changeRuns(offsets, [&](Run& run) { run = {run.offsets, RecordState::Acquired, run.deliveryCount + 1, lock}; });
}

void SharePartition::skip(OffsetRange offsets)
{
    changeRuns(offsets, [](Run& run) {
        if (run.state == RecordState::Available)
            run = {run.offsets, RecordState::Archived};
    });
}

Result<SharePartition::Changes>
SharePartition::acknowledge(const std::string& memberId, const Acknowledgement& it, int deliveryLimit,
                            const std::function<Milliseconds(const ShareWorker&)>& lockEnd)
{
    if (auto holds = checkHolds(memberId, it.offsets); !holds)
        return fail(holds.error());
    Changes changes;
    changeRuns(it.offsets, [&](Run& run) {
        switch (it.type) {
        case AcknowledgeType::Accept: return endLock(run, RecordState::Acknowledged, changes);
        case AcknowledgeType::Release: return endLock(run, stateAfterFailure(run, deliveryLimit), changes);
        case AcknowledgeType::Gap:
        case AcknowledgeType::Reject: return endLock(run, RecordState::Archived, changes);
        case AcknowledgeType::Renew: break;
        }
        run.lock.end = lockEnd(*run.lock.holder);
        changes.push_back(run);
    });
    return changes;
}

Result<void> SharePartition::checkHolds(const std::string& memberId, OffsetRange offsets) const
{
    const auto notHeld = [](Offset offset, std::string_view why) {
        return fail(ErrorCode::Conflict, "This worker does not hold offset ", offset, ": ", why, ".");
    };
    if (offsets.first < m_start)
        return notHeld(offsets.first, "the group has finished it");
    auto run = std::ranges::upper_bound(m_runs, offsets.first, {}, [](const Run& it) { return it.offsets.end; });
    for (; run != m_runs.end() && run->offsets.first < offsets.end; ++run) {
        const Offset offset = std::max(run->offsets.first, offsets.first);
        if (run->state == RecordState::Available)
            return notHeld(offset, "it is available again. Perhaps the lock ran out");
        if (run->state != RecordState::Acquired)
            return notHeld(offset, concat("it is ", nameOf(run->state), " already"));
        if (run->lock.holder->memberId != memberId)
            return notHeld(offset, concat(run->lock.holder->client.id, " holds it"));
    }
    return offsets.end > endOffset() ? notHeld(std::max(endOffset(), offsets.first), "nobody has acquired it yet")
                                     : Result<void>{};
}

SharePartition::Changes SharePartition::releaseIf(const std::function<bool(const Lock&)>& isOver, int deliveryLimit)
{
    Changes changes;
    changeRuns({m_start, endOffset()}, [&](Run& run) {
        if (run.state == RecordState::Acquired && isOver(run.lock))
            endLock(run, stateAfterFailure(run, deliveryLimit), changes);
    });
    return changes;
}

SharePartition::Changes SharePartition::dropLocks()
{
    Changes changes;
    changeRuns({m_start, endOffset()}, [&](Run& run) {
        if (run.state != RecordState::Acquired)
            return;
        --run.deliveryCount;
        endLock(run, RecordState::Available, changes);
    });
    return changes;
}

void SharePartition::cutAt(Offset end)
{
    splitAt(end);
    std::erase_if(m_runs, [&](const Run& it) { return it.offsets.first >= end; });
    m_start = std::min(m_start, end);
}

std::int64_t SharePartition::unfinishedIn(OffsetRange offsets) const
{
    const auto sizeInside = [&](OffsetRange it) {
        return std::max<Offset>(std::min(it.end, offsets.end) - std::max(it.first, offsets.first), 0);
    };
    std::int64_t count = sizeInside({m_start, INT64_MAX});
    for (const Run& run : m_runs)
        count -= isFinished(run.state) ? sizeInside(run.offsets) : 0;
    return count;
}

std::vector<StateBatch> SharePartition::stateBatches() const
{
    SharePartition unlocked = *this;
    unlocked.dropLocks();
    std::vector<StateBatch> batches;
    for (const Run& run : unlocked.m_runs) {
        if (run.state != RecordState::Available || run.deliveryCount > 0)
            batches.push_back({run.offsets, run.state, run.deliveryCount});
    }
    return batches;
}

void SharePartition::changeRuns(OffsetRange offsets, const std::function<void(Run&)>& change)
{
    if (offsets.isEmpty())
        return;
    if (offsets.end > endOffset())
        m_runs.push_back({{endOffset(), offsets.end}});
    splitAt(offsets.first);
    splitAt(offsets.end);
    for (Run& run : m_runs) {
        if (offsets.contains(run.offsets.first))
            change(run);
    }
    tidy();
}

void SharePartition::splitAt(Offset offset)
{
    const auto run = std::ranges::upper_bound(m_runs, offset, {}, [](const Run& it) { return it.offsets.end; });
    if (run == m_runs.end() || run->offsets.first >= offset)
        return;
    Run front = *run;
    front.offsets.end = run->offsets.first = offset;
    m_runs.insert(run, std::move(front));
}

void SharePartition::tidy()
{
    std::vector<Run> kept;
    kept.reserve(m_runs.size());
    for (Run& run : m_runs) {
        if (kept.empty() && isFinished(run.state))
            m_start = run.offsets.end;
        else if (!kept.empty() && kept.back().state == run.state && kept.back().deliveryCount == run.deliveryCount
                 && kept.back().lock == run.lock)
            kept.back().offsets.end = run.offsets.end;
        else
            kept.push_back(std::move(run));
    }
    m_runs = std::move(kept);
}

} // namespace minikafka::share
