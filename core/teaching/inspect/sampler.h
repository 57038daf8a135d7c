// Reads a few records from each of several ranges of a log, in order. To reach one record it may have to unpack a large
// batch. It then keeps many records from that batch, for the ranges that follow.
#pragma once

#include "core/kafka/log/log.h"

namespace minikafka {

class Sampler {
public:
    /// Requests wait while a snapshot is made, so one snapshot reads no more than this.
    static constexpr std::int64_t bytesPerLook = std::int64_t(2) << 20;

    explicit Sampler(Log& log) : m_log(log) {}

    /// The first `most` records in `offsets`, or as many as are cheap to get.
    Result<std::span<const Record>> sample(OffsetRange offsets, std::int64_t most);

    std::int64_t spentBytes = 0;

private:
    [[nodiscard]] std::span<const Record> within(OffsetRange offsets, std::int64_t most) const;

    Log& m_log;
    std::vector<Record> m_records;
    Offset m_readTo = 0;
    bool m_wasCostly = false;
};

} // namespace minikafka
