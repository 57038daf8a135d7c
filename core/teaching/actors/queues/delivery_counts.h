// How often each record of one partition has been delivered. The broker forgets that when the start offset passes the
// record, but a class still wants to know.
#pragma once

#include "core/kafka/api/types.h"

#include <map>

namespace minikafka {

class DeliveryCounts {
public:
    /// With more runs of equal counts than this, the oldest are forgotten.
    static constexpr std::size_t maxRuns = 100'000;

    void set(OffsetRange offsets, int count)
    {
        const int after = at(offsets.end);
        m_counts.erase(m_counts.lower_bound(offsets.first), m_counts.upper_bound(offsets.end));
        if (at(offsets.first) != count)
            m_counts[offsets.first] = count;
        if (after != count)
            m_counts[offsets.end] = after;
        while (m_counts.size() > maxRuns)
            m_counts.erase(m_counts.begin());
    }

    /// 0 if no delivery of that offset has been seen.
    [[nodiscard]] int at(Offset offset) const
    {
        const auto next = m_counts.upper_bound(offset);
        return next == m_counts.begin() ? 0 : std::prev(next)->second;
    }

private:
    std::map<Offset, int> m_counts; ///< A count applies from its offset up to the next one.
};

} // namespace minikafka
