// A record is bytes. The broker gives it an offset, and never interprets its content. The timestamp comes from the
// producer, as in Kafka, or from the broker if the producer sends none.
#pragma once

#include "core/base/io/clock.h"

#include <string>
#include <vector>

namespace minikafka {

/// A record's place in its partition: 0, 1, 2 and so on. A record keeps its offset for as long as it exists. There can
/// be gaps, so the difference of two offsets is not always a count of records.
///
/// An offset also names the boundary *before* that record. A committed offset of 8 means "8 is next", not "8 is done".
using Offset = std::int64_t;

/// From `first` up to, but not including, `end`.
struct OffsetRange {
    Offset first = 0;
    Offset end = 0;

    bool operator==(const OffsetRange&) const = default;
    [[nodiscard]] std::int64_t size() const { return end - first; }
    [[nodiscard]] bool isEmpty() const { return end <= first; }
    [[nodiscard]] bool contains(Offset offset) const { return first <= offset && offset < end; }
};

inline constexpr TimestampMs noTimestamp = -1;
/// Kafka refuses a record whose time is further in the future than this (`message.timestamp.after.max.ms`).
inline constexpr Milliseconds furthestTimestampAhead{3'600'000};

/// Null is not the same as empty: a null key means "no key", and a null value is a tombstone.
using NullableBytes = std::optional<std::string>;

struct Header {
    std::string key; ///< UTF-8. Several headers may have the same key.
    NullableBytes value;

    bool operator==(const Header&) const = default;
};

/// What a producer sends.
struct Payload {
    NullableBytes key;
    NullableBytes value;
    std::vector<Header> headers = {};

    bool operator==(const Payload&) const = default;
};

/// What a consumer gets.
struct Record {
    Offset offset = 0;
    TimestampMs timestamp = noTimestamp;
    Payload payload;

    bool operator==(const Record&) const = default;
};

/// Returns the bytes that the key, the value and the headers need in a Kafka batch, including their length fields.
[[nodiscard]] std::int64_t contentBytesOf(const Payload& payload);
/// Returns the size of a Kafka batch that holds only this record. `max.message.bytes` limits this size.
[[nodiscard]] std::int64_t batchBytesAlone(const Payload& payload);

} // namespace minikafka
