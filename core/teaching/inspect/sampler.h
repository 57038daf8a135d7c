// Gives a viewer the records of one stretch of a log after another. Reaching one record may mean unpacking a large
// batch, and then it takes many, for the stretches to come.
#pragma once

#include "core/kafka/log/log.h"

namespace minikafka {

class Sampler {
public:
    /// Requests wait while we look, so one look reads no more than this.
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
