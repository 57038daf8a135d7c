#include "core/kafka/log/plain/stretches.h"

#include <algorithm>

namespace minikafka {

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
