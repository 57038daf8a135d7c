#include "core/adapters/transfer/row_sender.h"

namespace minikafka::transfer {

void RowSender::begin(const TopicInfo& topic, const Reply<void>& done)
{
    // The followers of a topic of segments may fetch slowly, so several slices wait for them together.
    constexpr std::size_t mostWaitingBatches = 2'000;
    const bool waitsForFollowers = topic.isSegmented() && topic.replicaCount() > 1;
    m_mostSlices = waitsForFollowers ? std::clamp<std::size_t>(mostWaitingBatches / topic.partitions.size(), 1, 64) : 1;
    const auto earlier = m_journal.load();
    if (!earlier) {
        for (const PartitionInfo& partition : topic.partitions)
            m_progress.ends.push_back(partition.logEndOffset);
        m_foundUpTo = m_progress.ends;
        m_progress.file = m_file;
        return done(m_journal.store(m_progress));
    }

    bool fits = !earlier->ends.empty() && earlier->ends.size() <= topic.partitions.size();
    for (std::size_t i = 0; fits && i < earlier->ends.size(); ++i)
        fits = earlier->ends[i] <= topic.partitions[i].logEndOffset;
    if (!fits || earlier->witnessPartition < 0) {
        resume(*earlier, topic, fits);
        return done({});
    }
    const auto checkWitness = [=, this, alive = shared_from_this()](const Result<FetchResponse>& read) {
        if (!read)
            return done(fail(read.error()));
        const auto isAnother = [&](const Record& it) {
            return it.offset == earlier->witnessOffset && fingerprintOf(it.payload) != earlier->witnessFingerprint;
        };
        resume(*earlier, topic, std::ranges::none_of(read->records.records(), isAnother));
        done({});
    };
    m_cluster.peek({.where = {m_topic, earlier->witnessPartition}, .offset = earlier->witnessOffset}, checkWitness);
}

/// If the topic no longer fits the journal, we search for every row, from the start of the topic.
void RowSender::resume(ImportProgress earlier, const TopicInfo& topic, bool isTrusted)
{
    m_progress = isTrusted ? std::move(earlier) : ImportProgress{0, std::vector<Offset>(topic.partitions.size())};
    m_rowsToSkip = m_progress.rows;
    m_foundUpTo = m_progress.ends;
    for (std::size_t i = 0; i < m_progress.ends.size(); ++i)
        m_unsearched[static_cast<int>(i)] = {m_progress.ends[i], topic.partitions[i].logEndOffset};
}

void RowSender::take(Rows rows, std::int64_t rowsSoFar)
{
    m_rows = std::move(rows);
    m_rowsSoFar = rowsSoFar;
}

void RowSender::step(Reply<void> done)
{
    for (const auto& [partition, rows] : m_rows) {
        if (rows.empty() || !m_unsearched.contains(partition))
            continue;
        const FetchRequest request = fetchForOneStep({m_topic, partition}, m_unsearched.at(partition).first);
        return m_cluster.peek(
            request, [this, alive = shared_from_this(), number = partition, done](const Result<FetchResponse>& read) {
                done(read ? dropStoredRows(number, *read) : fail(read.error()));
            });
    }
    sendRows();
    m_waiting = std::move(done);
    answerIfReady();
}

/// The earlier attempt appended the rows in order, though other producers' records may lie between them.
Result<void> RowSender::dropStoredRows(int partition, const FetchResponse& read)
{
    std::deque<Row>& rows = m_rows.at(partition);
    OffsetRange& unsearched = m_unsearched.at(partition);
    if (read.records.count() == 0 && read.nextOffset <= unsearched.first && !unsearched.isEmpty())
        return fail(ErrorCode::Unavailable,
                    "An earlier import of these rows was cut short, and not all that it appended to ", m_topic,
                    " can be read yet. Wait until the replicas have caught up, and no transaction is open.");
    Offset expected = unsearched.first;
    unsearched = {read.nextOffset, std::max(unsearched.end, read.highWatermark)};
    for (const Record& record : read.records.records()) {
        if (rows.empty()) {
            unsearched.first = expected;
            break;
        }
        const auto isRow = [&](std::int64_t index) {
            const Row* row = index < std::ssize(rows) ? &rows[static_cast<std::size_t>(index)] : nullptr;
            return row && record.payload == row->payload
                   && row->timestamp.value_or(record.timestamp) == record.timestamp;
        };
        // Compaction or retention may have left a gap of N offsets. If this record is the row N places further on, the
        // removed records were our rows.
        const std::int64_t gap = record.offset - std::exchange(expected, record.offset + 1);
        const std::int64_t found = isRow(gap) ? gap + 1 : isRow(0) ? 1 : 0;
        rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(found));
        m_found += found;
        if (found > 0)
            m_foundUpTo.at(static_cast<std::size_t>(partition)) = expected;
    }
    if (unsearched.isEmpty())
        m_unsearched.erase(partition);
    return {};
}

void RowSender::sendRows()
{
    // The count starts at 1, so that the slice does not look acknowledged before its last batch is sent.
    m_slices.push_back({{m_rowsSoFar, m_foundUpTo}, 1});
    const TimestampMs now = m_clock.now();
    for (const auto& [partition, rows] : std::exchange(m_rows, {})) {
        BatchBuilder batch;
        for (auto row = rows.begin(); row != rows.end() && m_status; ++row) {
            batch.add(batch.count(), row->timestamp.value_or(now), row->payload);
            if (const auto next = row + 1;
                next == rows.end()
                || batch.sizeWith(batch.count(), next->timestamp.value_or(now), next->payload) > m_rules.maxBytes)
                sendBatch(partition, std::exchange(batch, {}), fingerprintOf(row->payload));
        }
    }
    --m_slices.back().unanswered;
}

void RowSender::sendBatch(int partition, BatchBuilder batch, std::uint64_t lastFingerprint)
{
    const std::int64_t count = batch.count();
    std::string bytes;
    if (m_status = std::move(batch).finish(m_rules.codec.value_or(Codec::None), bytes); !m_status)
        return;
    Slice* slice = &m_slices.back();
    ++slice->unanswered;
    m_unconfirmed += count;
    const auto note = [=, this, sender = weak_from_this()](const Result<ProduceResponse>& stored) {
        const auto alive = sender.lock();
        if (!alive)
            return;
        --slice->unanswered;
        if (stored) {
            m_unconfirmed -= count;
            m_acknowledged += count;
            ImportProgress& reached = slice->reached;
            reached.ends.at(static_cast<std::size_t>(partition)) = stored->parts.front().baseOffset + count;
            std::tie(reached.witnessPartition, reached.witnessOffset, reached.witnessFingerprint)
                = std::tuple(partition, stored->parts.front().baseOffset + count - 1, lastFingerprint);
        } else if (m_status) {
            m_status = fail(stored.error());
        }
        if (m_waiting)
            answerIfReady();
    };
    ProduceRequest request{m_topic, {}, Acks::All, limits::maxWait};
    request.parts.push_back({partition, std::move(bytes)});
    m_cluster.produce({Origin::Paced}, std::move(request), {}, note);
    if (!m_status && slice->unanswered == 1)
        m_unconfirmed -= count; // It was refused at once, so it is not stored.
}

void RowSender::finish(Reply<void> done)
{
    m_mostSlices = 1;
    m_waiting = [this, done = std::move(done)](const Result<void>& sent) {
        if (sent)
            m_journal.remove();
        done(sent);
    };
    answerIfReady();
}

void RowSender::answerIfReady()
{
    for (; m_status && !m_slices.empty() && m_slices.front().unanswered == 0; m_slices.pop_front()) {
        ImportProgress& reached = m_slices.front().reached;
        reached.file = m_file;
        for (std::size_t i = 0; i < reached.ends.size(); ++i)
            reached.ends[i] = m_progress.ends[i] = std::max(reached.ends[i], m_progress.ends[i]);
        // Rows that compaction has removed cannot be found again, so for a compacted topic we save every slice.
        constexpr std::int64_t slicesPerNote = 16;
        if (++m_slicesDone % (m_rules.needsKeys ? 1 : slicesPerNote) == 0 && reached.witnessPartition >= 0)
            std::ignore = m_journal.store(reached); // If this fails, the older journal is still correct.
    }
    if (!m_status || m_slices.size() < m_mostSlices)
        std::exchange(m_waiting, {})(m_status);
}

} // namespace minikafka::transfer
