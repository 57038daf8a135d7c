// Reads the records in view from one log, and caches them for the next snapshot. A record never changes once written.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/log/log.h"

#include <map>

namespace minikafka {

/// Reads a few records from each of several ranges of a log, in order. To reach one record it may have to unpack a
/// large batch. It then keeps many records from that batch, for the ranges that follow.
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

/// Replace it with a new one when the log may hold other records than at the last snapshot.
class StripReader {
public:
    /// Reads only below `logEnd`. Returns false if it ran out of time before it reached the end of the view.
    bool read(Log& log, Offset logEnd, const View& view, StripSnapshot& strip);

private:
    using Band = std::vector<RecordPreview>;

    std::pair<std::int64_t, ByteFormats> m_look; ///< The band size and the formats that `m_bands` were made with.
    std::map<Offset, Band> m_bands;
};

} // namespace minikafka
