// The checks that a broker makes before it stores a producer's batch. A Fetch returns a batch without decoding it, and
// a consumer cannot get past a bad batch. So every record is decompressed and checked here.
#pragma once

#include "core/kafka/protocol/protocol.h"
#include "core/kafka/record/batch_rules.h"

namespace minikafka::wire {

class BatchCheck {
public:
    /// `maxUnpacked` is the limit for all the batches of one request together.
    BatchCheck(int produceVersion, TimestampMs now, std::int64_t maxUnpacked)
        : m_version(produceVersion)
        , m_now(now)
        , m_maxUnpacked(maxUnpacked)
    {
    }

    /// Checks `batch`. Rewrites it only if its header's max timestamp is wrong or the topic requires another codec.
    [[nodiscard]] Fault operator()(std::string& batch, const BatchRules& rules);

private:
    int m_version;
    TimestampMs m_now;
    std::int64_t m_maxUnpacked;
    std::int64_t m_unpacked = 0;
};

} // namespace minikafka::wire
