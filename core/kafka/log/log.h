// A log is the whole idea of Kafka: a sequence of records that grows only at its end.
//
// Reading removes nothing and leaves no mark, so any number of readers can each be anywhere. The log does not know
// that they exist; what a group has finished is stored elsewhere, as one number.
//
// What always holds: offsets rise, logStartOffset() <= every record's offset < logEndOffset(), and a record that
// append() has returned for never changes. Retention and compaction may remove it, but its offset is not used again.
// The exception is a cut at the end, after a power cut or a change of leader: those offsets are given out again.
#pragma once

#include "core/base/io/result.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/record_set.h"

#include <span>

namespace minikafka {

/// Takes a sentence about something that was found wrong on disk, and what was done about it.
using ReportProblem = std::function<void(std::string)>;

/// Why a log refuses everything after a sync has failed, or a write that it could not undo.
[[nodiscard]] inline Error offlineError(const Error& cause)
{
    return {ErrorCode::Unavailable, cause.message + " This log is offline until Mini Kafka is started again."};
}

struct ReadLimits {
    std::int64_t maxRecords = 1;
    /// As in Kafka, the first record is returned even if it is larger, or its reader would be stuck for ever.
    std::int64_t maxBytes = INT64_MAX;
    Offset end = INT64_MAX; ///< The high watermark, for a log that has copies.
};

struct ReadResult {
    RecordSet records;
    Offset nextOffset = 0;          ///< Where the next read should start.
    std::int64_t unpackedBytes = 0; ///< Of the whole batches that had to be opened for it.
};

struct AppendResult {
    Offset baseOffset = 0; ///< The first record's. The others follow it without a gap.
    RecordSet records;
    std::int64_t writtenBytes = 0;
    WrittenBatches batches = {};
    std::string storedBytes = {}; ///< Of a log of segments, if it packed them itself.
};

class Log {
public:
    virtual ~Log() = default;

    /// Appends the batch in one write. If that fails, none of it is in the log.
    virtual Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now) = 0;
    /// Waits until all that was appended is on the device.
    virtual Result<void> sync() = 0;

    /// Records from `from` on. If `from` lies in a gap, the read starts at the next record.
    virtual Result<ReadResult> read(Offset from, ReadLimits limits) = 0;
    /// The first record stamped `time` or later, or the log end if there is none.
    virtual Result<Offset> offsetForTime(TimestampMs time) = 0;

    [[nodiscard]] virtual Offset logStartOffset() const = 0;
    /// The offset that the next record will get.
    [[nodiscard]] virtual Offset logEndOffset() const = 0;
    [[nodiscard]] virtual std::int64_t recordCount() const = 0;
    [[nodiscard]] virtual std::int64_t sizeBytes() const = 0;
};

} // namespace minikafka
