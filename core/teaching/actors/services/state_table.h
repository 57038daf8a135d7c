// What a service remembers for one partition of its input. The table lives in memory, and a crash forgets it. But each
// change is also a record in a *changelog* topic, so reading that topic from its start builds the table again. The
// changelog is compacted, because only the last record with each key matters.
#pragma once

#include "core/kafka/record/record.h"

#include <deque>
#include <map>

namespace minikafka {

class StateTable {
public:
    static constexpr std::size_t maxRows = 100'000;
    static constexpr std::size_t mostRecentKeys = 24;

    /// The record that sets a row, or deletes it if `value` is null.
    [[nodiscard]] static Payload changeOf(std::string key, NullableBytes value,
                                          std::optional<TimestampMs> streamTime = {});

    /// Takes one record of the changelog. Nothing else changes a table.
    void apply(const Payload& change);

    [[nodiscard]] const std::map<std::string, std::string>& rows() const { return m_rows; }
    [[nodiscard]] NullableBytes find(const std::string& key) const;

    /// The latest time of any record so far. Windows close by this time, and not by a clock.
    [[nodiscard]] std::optional<TimestampMs> streamTime() const { return m_streamTime; }

    /// The keys of the rows that have changed last. The newest comes first.
    [[nodiscard]] const std::deque<std::string>& recentKeys() const { return m_recentKeys; }

private:
    std::map<std::string, std::string> m_rows;
    std::optional<TimestampMs> m_streamTime;
    std::deque<std::string> m_recentKeys;
};

} // namespace minikafka
