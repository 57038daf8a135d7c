// The second half of an import: appending rows, a slice at a time, each of them once, with acks=all.
//
// In the window, followers fetch at a pace for watching. So several slices may wait for their copies together.
#pragma once

#include "core/adapters/transfer/import_journal.h"
#include "core/adapters/transfer/row_reader.h"
#include "core/kafka/api/cluster.h"

#include <deque>

namespace minikafka::transfer {

class RowSender : public std::enable_shared_from_this<RowSender> {
public:
    /// By partition, each with its time settled or left to the clock.
    using Rows = std::map<int, std::deque<Row>>;

    RowSender(Cluster& cluster, const Clock& clock, std::string topic, BatchRules rules, ImportJournal journal,
              RowsSeen file);

    /// Finds out whether an earlier import of these rows was cut short, and how far it got.
    void begin(const TopicInfo& topic, const Reply<void>& done);
    /// As it was when the first attempt began, since each row must be looked for where that attempt put it.
    [[nodiscard]] int partitionCount() const { return static_cast<int>(m_progress.ends.size()); }
    /// This many of the first rows are known to be in the topic, and must not be given to take().
    [[nodiscard]] std::int64_t rowsToSkip() const { return m_rowsToSkip; }

    /// Takes the next slice, after which `rowsSoFar` have been given or skipped.
    void take(Rows rows, std::int64_t rowsSoFar);
    [[nodiscard]] bool wantsRows() const { return m_rows.empty(); }
    /// Does some of the work on that slice. It answers when there is room for more.
    void step(Reply<void> done);
    /// Answers when every record is acknowledged.
    void finish(Reply<void> done);

    [[nodiscard]] std::int64_t acknowledged() const { return m_acknowledged; }
    /// Sent, and perhaps stored.
    [[nodiscard]] std::int64_t unconfirmed() const { return m_unconfirmed; }
    /// Those that an earlier attempt has stored.
    [[nodiscard]] std::int64_t foundStored() const { return m_rowsToSkip + m_found; }

private:
    struct Slice {
        ImportProgress reached; ///< Once it is acknowledged.
        int unanswered = 0;
    };

    void resume(ImportProgress earlier, const TopicInfo& topic, bool isTrusted);
    Result<void> dropStoredRows(int partition, const FetchResponse& read);
    void sendRows();
    void sendBatch(int partition, const BatchBuilder& batch, std::uint64_t lastFingerprint);
    void answerIfReady();

    Cluster& m_cluster;
    const Clock& m_clock;
    std::string m_topic;
    BatchRules m_rules;
    ImportJournal m_journal;
    RowsSeen m_file;

    ImportProgress m_progress;
    std::int64_t m_rowsToSkip = 0;
    std::map<int, OffsetRange> m_unsearched; ///< By partition: where an earlier attempt may have left rows.
    std::vector<Offset> m_foundUpTo;         ///< For each partition: after the last row that was found there.
    Rows m_rows;
    std::int64_t m_rowsSoFar = 0;
    std::deque<Slice> m_slices; ///< Those that are sent, and not yet acknowledged.
    std::size_t m_mostSlices = 0;
    std::int64_t m_slicesDone = 0;
    Reply<void> m_waiting;
    Result<void> m_status;
    std::int64_t m_acknowledged = 0;
    std::int64_t m_unconfirmed = 0;
    std::int64_t m_found = 0;
};

} // namespace minikafka::transfer
