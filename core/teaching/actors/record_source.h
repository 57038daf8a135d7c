// What a teaching producer sends: the record that was typed, or a run of made-up ones.
#pragma once

#include "core/kafka/record/record.h"

#include <array>
#include <variant>

namespace minikafka {

/// Orders come from four users. With Customers they come from forty, which spreads over partitions.
enum class SampleStream { Orders, Sensors, Customers, Clicks };
inline constexpr auto sampleStreamNames = std::to_array<std::string_view>({"orders", "sensors", "customers", "clicks"});

struct Samples {
    std::int64_t first = 0; ///< The number of the next record.
    SampleStream stream = SampleStream::Orders;
    NullableBytes key = {}; ///< If set, every record has this key in place of the sample's own.
};
using RecordSource = std::variant<Payload, Samples>;

/// The same number always gives the same order. Number 0 is user-1's, for an amount of 42.
[[nodiscard]] Payload sampleOrder(std::int64_t number);
/// Also fixed by `number`. Four sensors take turns. Their values are noisy, so that they do not compress too well.
[[nodiscard]] Payload sampleReading(std::int64_t number);
/// Also fixed by `number`. Visitors click from a shop's front page to its checkout, and some leave on the way.
[[nodiscard]] Payload sampleClick(std::int64_t number);

[[nodiscard]] Payload sampleOf(const Samples& which);

/// The next `count` records, moving `source` past them.
[[nodiscard]] std::vector<Payload> take(RecordSource& source, std::int64_t count);

} // namespace minikafka
