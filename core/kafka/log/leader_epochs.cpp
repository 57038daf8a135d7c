#include "core/kafka/log/leader_epochs.h"

#include "core/base/text/text.h"

#include <algorithm>
#include <sstream>

namespace minikafka {

std::optional<LeaderEpochs> LeaderEpochs::parse(std::string_view text)
{
    std::istringstream in{std::string(text)};
    int version = -1;
    std::size_t count = 0;
    in >> version >> count;
    LeaderEpochs epochs;
    for (Entry entry; in >> entry.epoch >> entry.start;) {
        const Entry last = epochs.m_entries.empty() ? Entry{-1, -1} : epochs.m_entries.back();
        if (entry.epoch <= last.epoch || entry.start <= last.start)
            return std::nullopt;
        epochs.m_entries.push_back(entry);
    }
    return version == 0 && in.eof() && count == epochs.m_entries.size() ? std::optional(epochs) : std::nullopt;
}

std::string LeaderEpochs::text() const
{
    std::string lines = concat("0\n", m_entries.size(), "\n");
    for (const auto& [epoch, start] : m_entries)
        append(lines, epoch, " ", start, "\n");
    return lines;
}

void LeaderEpochs::begin(int epoch, Offset start)
{
    if (!m_entries.empty() && epoch <= m_entries.back().epoch)
        return;
    *this = before(start);
    m_entries.push_back({epoch, start});
}

LeaderEpochs LeaderEpochs::before(Offset end) const
{
    LeaderEpochs kept = *this;
    std::erase_if(kept.m_entries, [&](const Entry& it) { return it.start >= end; });
    return kept;
}

int LeaderEpochs::epochAt(Offset offset) const
{
    const auto later = std::ranges::upper_bound(m_entries, offset, {}, &Entry::start);
    return later == m_entries.begin() ? -1 : std::prev(later)->epoch;
}

Offset LeaderEpochs::endOf(int epoch, Offset logEnd) const
{
    const auto later = std::ranges::upper_bound(m_entries, epoch, {}, &Entry::epoch);
    return later == m_entries.end() ? logEnd : std::min(later->start, logEnd);
}

std::optional<LeaderEpochs::End> LeaderEpochs::lookUp(int epoch, Offset logEnd) const
{
    if (epoch < 0 || m_entries.empty() || epoch > m_entries.back().epoch)
        return std::nullopt;
    const auto later = std::ranges::upper_bound(m_entries, epoch, {}, &Entry::epoch);
    return End{later == m_entries.begin() ? epoch : std::prev(later)->epoch, endOf(epoch, logEnd)};
}

Offset agreedEnd(const LeaderEpochs& leader, Offset leaderEnd, const LeaderEpochs& follower, Offset followerEnd)
{
    // The follower asks the leader where the follower's last epoch ended. If the leader never had that epoch, the
    // follower drops all of it and asks about the epoch before. In Kafka, each round of this loop is a separate fetch.
    for (Offset end = followerEnd;;) {
        const int epoch = follower.epochAt(end - 1);
        end = std::min(end, leader.endOf(epoch, leaderEnd));
        const int theirs = leader.epochAt(end - 1);
        if (theirs == follower.epochAt(end - 1))
            return end;
        end = follower.endOf(theirs, end);
    }
}

} // namespace minikafka
