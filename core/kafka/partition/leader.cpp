#include "core/kafka/partition/leader.h"

#include <algorithm>

namespace minikafka {

Leader::Leader(Offset epochStart, Offset logEnd, BrokerSet inSyncFollowers, Milliseconds now)
    : m_epochStart(epochStart)
    , m_logEnd(logEnd)
{
    for (const int follower : inSyncFollowers.list())
        noteJoin(follower, now);
}

void Leader::noteAppend(Offset logEnd, Milliseconds now)
{
    for (auto& [follower, it] : m_followers) {
        if (it.caughtUpAt && it.logEnd == m_logEnd)
            it.caughtUpAt = now; // The follower had every record until this append.
    }
    m_logEnd = logEnd;
}

void Leader::noteFetch(int follower, Offset offset, Milliseconds now)
{
    Progress& it = m_followers[follower];
    it.logEnd = offset;
    if (offset >= m_logEnd)
        it.caughtUpAt = now;
    else if (offset >= it.sentUpTo) // The follower has all that the leader had at its last answer.
        it.caughtUpAt = std::max(it.sentAt, it.caughtUpAt.value_or(it.sentAt));
}

void Leader::noteAnswer(int follower, Milliseconds now)
{
    m_followers[follower].sentUpTo = m_logEnd;
    m_followers[follower].sentAt = now;
}

std::optional<Offset> Leader::lowestEnd() const
{
    Offset lowest = m_logEnd;
    for (const auto& [follower, it] : m_followers) {
        if (!it.caughtUpAt)
            continue; // The high watermark does not wait for this follower.
        if (!it.logEnd)
            return std::nullopt; // This follower has not fetched yet.
        lowest = std::min(lowest, *it.logEnd);
    }
    return lowest;
}

std::optional<Milliseconds> Leader::lagOf(int follower, Milliseconds now) const
{
    const auto found = m_followers.find(follower);
    if (found == m_followers.end() || !found->second.caughtUpAt || found->second.logEnd == m_logEnd)
        return std::nullopt;
    return now - *found->second.caughtUpAt;
}

} // namespace minikafka
