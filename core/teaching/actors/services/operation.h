// What a service does with one record. There is no Kafka in here: records go in, and records come out.
#pragma once

#include "core/base/io/result.h"
#include "core/teaching/actors/services/service_settings.h"
#include "core/teaching/actors/services/state_table.h"

namespace minikafka {

struct OperationOutput {
    std::vector<Payload> records; ///< For the output topic.
    std::vector<Payload> changes; ///< For the changelog. The table has them already.
    std::int64_t late = 0;        ///< Records whose window had closed.
    std::int64_t dropped = 0;     ///< Other records that gave no output.
};

/// `table` is that of the record's partition. Fails only if the table is full, or a sum is too large.
Result<void> applyOperation(const ServiceSettings& settings, const Record& record, StateTable& table,
                            OperationOutput& output);

/// Each change carries this header, so that a service can tell its own changelog from that of another.
[[nodiscard]] Header originOfChanges(const ServiceSettings& settings);

/// "counts by city in 10s windows".
[[nodiscard]] std::string describeOperation(const ServiceSettings& settings);

/// Fails if a name is not valid, or if the settings contradict each other. It looks at no topic.
Result<void> checkService(const ServiceSettings& settings);

} // namespace minikafka
