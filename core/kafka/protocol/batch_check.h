// The checks that a broker makes before it stores a producer's batch. A Fetch returns a batch without decoding it, and
// a consumer cannot get past a bad batch. So every record is decompressed and checked here.
#pragma once

#include "core/kafka/protocol/protocol.h"
#include "core/kafka/record/batch_rules.h"

namespace minikafka::wire {

class BatchCheck {
public:
    /// The limit for all the batches of one request together. A few kilobytes can decompress to gigabytes.
    static constexpr std::int64_t maxUnpacked = 2 * std::int64_t(maxUnpackedBytes);

    BatchCheck(int produceVersion, TimestampMs now) : m_version(produceVersion), m_now(now) {}

    /// Checks `batch`. Rewrites it only if its header's max timestamp is wrong or the topic requires another codec.
    [[nodiscard]] Fault operator()(std::string& batch, const BatchRules& rules);

private:
    int m_version;
    TimestampMs m_now;
    std::int64_t m_unpacked = 0;
};

} // namespace minikafka::wire
