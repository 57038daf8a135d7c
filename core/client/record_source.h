// What a teaching producer sends: the record that was typed, or a run of made-up orders.
#pragma once

#include "core/record/record.h"

#include <variant>

namespace minikafka {

struct SampleOrders {
    std::int64_t first = 0; ///< The number of the next order.

    bool operator==(const SampleOrders&) const = default;
};

using RecordSource = std::variant<Payload, SampleOrders>;

/// The same number always gives the same order. Number 0 is user-1's, for an amount of 42.
[[nodiscard]] Payload sampleOrder(std::int64_t number);

/// The next `count` records, moving `source` past them.
[[nodiscard]] std::vector<Payload> take(RecordSource& source, std::int64_t count);

} // namespace minikafka
