// The second pass of an import. It appends each row exactly once, with acks=all. A "slice" is the rows of one step.
//
// In the window, followers fetch slowly, so that students can watch. So several slices may wait for them together.
#pragma once

#include "core/adapters/transfer/import_journal.h"
#include "core/adapters/transfer/job.h"
#include "core/adapters/transfer/row_reader.h"

#include <deque>

namespace minikafka::transfer {

class RowSender : public std::enable_shared_from_this<RowSender> {
public:
    /// By partition. A row without a timestamp gets the time at which it is sent.
    using Rows = std::map<int, std::deque<Row>>;

    RowSender(Cluster& cluster, const Clock& clock, std::string topic, BatchRules rules, ImportJournal journal,
              RowsSeen file)
        : m_cluster(cluster)
        , m_clock(clock)
        , m_topic(std::move(topic))
        , m_rules(rules)
        , m_journal(std::move(journal))
        , m_file(file)
    {
    }

    /// Finds out whether an earlier import of these rows was cut short, and how far it got.
    void begin(const TopicInfo& topic, const Reply<void>& done);
    /// The number of partitions when the first attempt began. Each row must be searched where that attempt put it.
    [[nodiscard]] int partitionCount() const { return static_cast<int>(m_progress.ends.size()); }
    /// This many of the first rows are known to be in the topic, and must not be given to take().
    [[nodiscard]] std::int64_t rowsToSkip() const { return m_rowsToSkip; }

    /// Takes the next slice. `rowsSoFar` counts all rows up to the end of this slice, with the skipped rows.
    void take(Rows rows, std::int64_t rowsSoFar);
    [[nodiscard]] bool wantsRows() const { return m_rows.empty(); }
    /// Searches for the rows of the slice, or sends them. Answers when there is room for another slice.
    void step(Reply<void> done);
    /// Answers when every record is acknowledged.
    void finish(Reply<void> done);

    [[nodiscard]] std::int64_t acknowledged() const { return m_acknowledged; }
    /// How many records were sent but not acknowledged. They may be stored.
    [[nodiscard]] std::int64_t unconfirmed() const { return m_unconfirmed; }
    /// How many rows an earlier attempt has stored.
    [[nodiscard]] std::int64_t foundStored() const { return m_rowsToSkip + m_found; }

private:
    struct Slice {
        ImportProgress reached; ///< The progress when this slice is acknowledged.
        int unanswered = 0;
    };

    void resume(ImportProgress earlier, const TopicInfo& topic, bool isTrusted);
    Result<void> dropStoredRows(int partition, const FetchResponse& read);
    void sendRows();
    void sendBatch(int partition, BatchBuilder batch, std::uint64_t lastFingerprint);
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
    std::deque<Slice> m_slices; ///< Sent, and not yet acknowledged.
    std::size_t m_mostSlices = 0;
    std::int64_t m_slicesDone = 0;
    Reply<void> m_waiting;
    Result<void> m_status;
    std::int64_t m_acknowledged = 0;
    std::int64_t m_unconfirmed = 0;
    std::int64_t m_found = 0;
};

} // namespace minikafka::transfer
