// What a broker makes sure of before it stores a producer's batch. A Fetch hands the batch on unopened, and a
// consumer that met a bad one could not get past it. So each record is unpacked and checked here.
#pragma once

#include "core/kafka/api/batch_rules.h"
#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

class BatchCheck {
public:
    /// For all the batches of one request. A few kilobytes can unpack to gigabytes.
    static constexpr std::int64_t maxUnpacked = 2 * std::int64_t(maxUnpackedBytes);

    BatchCheck(int produceVersion, TimestampMs now) : m_version(produceVersion), m_now(now) {}

    /// The batch stays as it came, unless its header's time is wrong or the topic wants another codec.
    [[nodiscard]] Fault operator()(std::string& batch, const BatchRules& rules);

private:
    [[nodiscard]] Fault checkHeader(std::string_view batch, const BatchRules& rules) const;

    int m_version;
    TimestampMs m_now;
    std::int64_t m_unpacked = 0;
};

} // namespace minikafka::wire
