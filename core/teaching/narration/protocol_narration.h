// One line of the Protocol panel: a Kafka client's request and our response, in plain words.
#pragma once

#include "core/kafka/api/types.h"

namespace minikafka::wire {

struct Observation;

/// All the fields of a request and of its response, as they were on the wire.
struct TrafficFields {
    std::string request;
    std::string response;
};

struct TrafficLine {
    std::uint64_t id = 0;
    TimestampMs time = 0;
    std::string client = {};
    std::string request = {}; ///< "Fetch v11".
    std::string asked = {};
    std::string answer = {}; ///< Empty while the request waits for its response.
    bool isFault = false;
    bool isRoutine = false; ///< A heartbeat that changed nothing, or a fetch that found nothing.
    std::int64_t times = 1; ///< How many similar requests this line stands for. It shows the last one.
    std::shared_ptr<const TrafficFields> fields = {};

    bool operator==(const TrafficLine&) const = default;
};

/// Leaves `id` and `time` to the caller. Returns nothing for a waiting request that is shown only when it is answered.
[[nodiscard]] std::optional<TrafficLine> narrateRequest(const Observation& seen);

} // namespace minikafka::wire
