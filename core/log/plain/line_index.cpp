#include "core/log/plain/line_index.h"

#include <algorithm>

namespace minikafka {

void LineIndex::add(RecordStamp record, FilePosition start)
{
    if (m_entries.empty() || start - m_entries.back().position >= intervalBytes)
        m_entries.push_back({record.offset, start, m_latest});
    m_latest = std::max(m_latest, record.timestamp);
}

FilePosition LineIndex::scanStartFor(Offset target) const
{
    const auto after = std::partition_point(m_entries.begin(), m_entries.end(),
                                            [&](const Entry& entry) { return entry.offset <= target; });
    return after == m_entries.begin() ? FilePosition{} : std::prev(after)->position;
}

Offset LineIndex::scanStartForTime(TimestampMs time) const
{
    const auto after = std::partition_point(m_entries.begin(), m_entries.end(),
                                            [&](const Entry& entry) { return entry.latestBefore < time; });
    return after == m_entries.begin() ? 0 : std::prev(after)->offset;
}

void Stretches::add(FilePosition start, bool joinsLast)
{
    if (joinsLast && !m_firstAndLast.empty())
        m_firstAndLast.back().second = start;
    else
        m_firstAndLast.emplace_back(start, start);
}

bool Stretches::contains(FilePosition start) const
{
    const auto stretch = std::partition_point(m_firstAndLast.begin(), m_firstAndLast.end(),
                                              [&](const auto& candidate) { return candidate.second < start; });
    return stretch != m_firstAndLast.end() && stretch->first <= start;
}

bool Stretches::endsWithin(std::int64_t bytes, FilePosition start) const
{
    return !m_firstAndLast.empty() && start - m_firstAndLast.back().second <= bytes;
}

} // namespace minikafka
