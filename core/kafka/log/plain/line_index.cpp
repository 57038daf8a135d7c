#include "core/kafka/log/plain/line_index.h"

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

} // namespace minikafka
