// How a fetch finds offset 5,000,000 without reading the five million lines before it.
//
// The index is *sparse*, like Kafka's: it stores the position of one record for about every 4 KiB of the file. A lookup
// is a binary search and then a short scan. Kafka keeps its index in a file. Ours is in memory and is rebuilt whenever
// the log is opened, so a crash cannot damage it, and the topic's folder holds only text files.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/record/record_json.h"

#include <algorithm>
#include <deque>

namespace minikafka {

class LineIndex {
public:
    static constexpr std::int64_t intervalBytes = 4096; ///< Kafka's default `index.interval.bytes`.

    /// Call it for every record, in the order of the file.
    void add(RecordStamp record, FilePosition start)
    {
        if (m_entries.empty() || start - m_entries.back().position >= intervalBytes)
            m_entries.push_back({record.offset, start, m_latest});
        m_latest = std::max(m_latest, record.timestamp);
    }

    /// Finds where to start scanning for `target`. The answer is usually a little early: a short scan is the price of
    /// a small index. With no entry at or before `target`, start at byte 0.
    [[nodiscard]] FilePosition scanStartFor(Offset target) const
    {
        const auto after = std::ranges::upper_bound(m_entries, target, {}, &Entry::offset);
        return after == m_entries.begin() ? FilePosition{} : std::prev(after)->position;
    }

    /// Returns an offset before which all timestamps are earlier than `time`. Timestamps may be out of order.
    [[nodiscard]] Offset scanStartForTime(TimestampMs time) const
    {
        const auto after = std::ranges::lower_bound(m_entries, time, {}, &Entry::latestBefore);
        return after == m_entries.begin() ? 0 : std::prev(after)->offset;
    }

private:
    struct Entry {
        Offset offset;
        FilePosition position;
        TimestampMs latestBefore; ///< The largest timestamp of all earlier records. It never falls, so it is sorted.
    };

    std::deque<Entry> m_entries; ///< Not a vector, which needs three times the memory at the moment that it grows.
    TimestampMs m_latest = INT64_MIN;
};

} // namespace minikafka
