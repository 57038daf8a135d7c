// A log is the whole idea of Kafka: a sequence of records that grows only at its end. It takes batches, and it returns
// batches. There are two formats behind this interface: plain/plain_log.h and segments/segmented_log.h.
//
// Reading removes nothing and leaves no mark, so any number of readers can each be anywhere. The log does not know
// its readers. What a group has finished is stored elsewhere, as one number.
//
// What always holds: offsets rise, logStartOffset() <= every record's offset < logEndOffset(), and a record never
// changes after append() has returned. Retention and compaction may remove it, but its offset is not used again.
// There is one exception. After a power cut or a change of leader the end may be cut off, and those offsets are reused.
#pragma once

#include "core/kafka/log/producer_state_manager.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/batch_sequence.h"
#include "core/kafka/record/record_batches.h"

namespace minikafka {

/// Takes a sentence about something that was found wrong on disk, and what was done about it.
using ReportProblem = std::function<void(std::string)>;

/// The error of a log that refuses everything, because a sync has failed or a failed write could not be undone.
[[nodiscard]] inline Error offlineError(const Error& cause)
{
    return {ErrorCode::Unavailable, cause.message + " This log is offline until Mini Kafka is started again."};
}

struct ReadLimits {
    /// A Kafka client gives no such limit. It gets whole batches, which the log does not have to open.
    std::optional<std::int64_t> maxRecords = 1;
    /// As in Kafka, the first record is returned even if it is larger. Otherwise its reader would be stuck for ever.
    std::int64_t maxBytes = INT64_MAX;
    Offset end = INT64_MAX; ///< Nothing is read from this offset on. A partition puts its high watermark here.
    /// With ReadCommitted, a partition stops at its last stable offset, and a read of records skips the aborted ones.
    Isolation isolation = Isolation::ReadUncommitted;
    /// For a read of whole batches: it ends with the batch that brings it to this many records.
    std::int64_t enoughRecords = INT64_MAX;
};

struct ReadResult {
    RecordBatches records;
    Offset nextOffset = 0;          ///< Where the next read should start.
    std::int64_t unpackedBytes = 0; ///< The size of the batches that had to be opened.
    /// If the records come from batches: their share of those batches' size on disk.
    std::optional<std::int64_t> storedBytes = {};
};

struct AppendResult {
    OffsetRange offsets;
    std::int64_t writtenBytes = 0;
    WrittenBatches batches = {};
};

class Log {
public:
    virtual ~Log() = default;

    /// Stores batches that have their offsets already, as a follower gets them. If it fails, none of them is stored.
    virtual Result<AppendResult> append(std::string_view batches) = 0;
    /// A producer's batches have no offsets yet. This writes the next offsets into them, and calls append().
    Result<AppendResult> appendAsLeader(std::string& batches, int leaderEpoch = 0)
    {
        return assignOffsets(batches, logEndOffset(), leaderEpoch).then([&] { return append(batches); });
    }

    /// Returns the records from offset `from` on. If `from` lies in a gap, the read starts at the next record.
    virtual Result<ReadResult> read(Offset from, ReadLimits limits) = 0;
    /// The offset of the first record whose timestamp is `time` or later, or the log end offset if there is none.
    virtual Result<Offset> offsetForTime(TimestampMs time) = 0;

    /// Waits until all that was appended is on the device.
    virtual Result<void> sync() = 0;
    /// Whether the topic's `flush.messages` asks for a sync now.
    [[nodiscard]] virtual bool isDueForSync() const { return false; }

    [[nodiscard]] virtual Offset logStartOffset() const = 0;
    /// The offset that the next record will get.
    [[nodiscard]] virtual Offset logEndOffset() const = 0;
    [[nodiscard]] virtual std::int64_t recordCount() const = 0;
    [[nodiscard]] virtual std::int64_t sizeBytes() const = 0;

    /// What idempotent producers have written. Only the end of a long log is read, since a retry is never far behind.
    [[nodiscard]] virtual std::vector<ProducerRun> recentProducerRuns() = 0;
    /// It stays empty in a plain log, which cannot hold a marker.
    [[nodiscard]] const TransactionIndex& transactions() const { return m_transactions; }

    /// The offsets at which read() has failed with Corrupt. A plain log has none: it skips a damaged line.
    [[nodiscard]] virtual std::vector<OffsetRange> knownDamage() const { return {}; }
    /// Set if the log refuses everything until it is opened again.
    [[nodiscard]] const std::optional<Error>& offlineReason() const { return m_offline; }

protected:
    tl::unexpected<Error> goOffline(const Error& cause)
    {
        m_offline = offlineError(cause);
        m_report(m_offline->message);
        return fail(*m_offline);
    }

    ReportProblem m_report;
    std::optional<Error> m_offline;
    TransactionIndex m_transactions;
};

} // namespace minikafka
