// The answer to one read: some consecutive records, as lines of JSON.
//
// Kafka owes much of its speed to never unpacking what it serves: the bytes on disk are the bytes on the wire. A line
// of log.jsonl is already what an HTTP client wants, so it is copied as it is. Segments must be unpacked to fill one of
// these. Only a Kafka client gets their bytes as stored (broker/broker_batches.cpp).
#pragma once

#include "core/kafka/record/record.h"

#include <string_view>

namespace minikafka {

class RecordSet {
public:
    void reserve(std::size_t bytes) { m_lines.reserve(bytes); }
    /// `recordJson` must be valid, compact and later than what the set holds.
    void add(Offset offset, std::string_view recordJson);

    [[nodiscard]] std::int64_t count() const { return m_count; }
    [[nodiscard]] std::int64_t sizeBytes() const { return std::ssize(m_lines); }
    /// These two mean nothing in an empty set.
    [[nodiscard]] Offset firstOffset() const { return m_firstOffset; }
    [[nodiscard]] Offset lastOffset() const { return m_lastOffset; }

    /// Appends the records' JSON forms with commas between them.
    void appendJsonTo(std::string& out) const;
    /// Unpacks the records.
    [[nodiscard]] std::vector<Record> records() const;

private:
    std::string m_lines;
    std::int64_t m_count = 0;
    Offset m_firstOffset = 0;
    Offset m_lastOffset = 0;
};

} // namespace minikafka
