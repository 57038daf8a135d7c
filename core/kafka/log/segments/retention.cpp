#include "core/kafka/log/segments/retention.h"

namespace minikafka {

std::optional<ExpiryCause> reasonToExpire(const SegmentedLog& log, TimestampMs now, Offset highWatermark)
{
    const LogConfig& config = log.config();
    LogSegment& oldest = *log.segments().front();
    const SegmentSummary& it = oldest.summary();
    if (!config.deletes || log.logStartOffset() == log.logEndOffset() || log.infoOf(0).offsets.end > highWatermark)
        return std::nullopt;
    if (config.retentionBytes >= 0 && log.sizeBytes() - it.sizeBytes >= config.retentionBytes)
        return ExpiryCause::Size;
    if (config.retentionMs < 0)
        return std::nullopt;

    TimestampMs newest = std::max<TimestampMs>(it.maxTimestamp, 0);
    // With no timestamp, or one far in the future, use the file's time. Otherwise the segment might never expire.
    if ((it.maxTimestamp < 0 && it.recordCount > 0) || it.maxTimestamp - now > furthestTimestampAhead.count()) {
        const auto file = oldest.file();
        const auto state = file ? (*file)->state() : fail(file.error());
        newest = state ? state->modifiedNs / 1'000'000 : now;
    }
    return now - newest > config.retentionMs ? std::optional(ExpiryCause::Time) : std::nullopt;
}

} // namespace minikafka
