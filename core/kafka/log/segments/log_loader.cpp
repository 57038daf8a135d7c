// Opens a log, and recovers it from a crash or from changes that were made while the broker was stopped.
//
// 1. Finish an interrupted compaction if its new segment is complete (.swap). Otherwise delete its draft (.cleaned).
// 2. Take each segment's summary from the checkpoint, if it is there. After a clean stop, all the summaries are there.
// 3. Read every other segment, check each batch, and rebuild the segment's indexes.
//
// A log with transactions is always read, from its first transaction on, to learn which are open and which were
// aborted. Kafka avoids that with snapshots of its producers' state.
//
// Past the recovery point, a power cut may have lost one write and kept a later one. So there the log is truncated at
// the first bad batch, as in Kafka: what remains is a prefix of what was appended. Below the recovery point the data
// had been synced, so the records after a bad batch are still good. They stay, and so does the bad batch, but no fetch
// returns it. Unlike Kafka, we delete nothing: truncated bytes go to a file beside the segment.
#include "core/kafka/log/segments/segmented_log.h"

#include "core/base/io/files.h"

namespace minikafka {

class SegmentedLog::Loader {
public:
    explicit Loader(SegmentedLog& log) : m_log(log) {}

    Result<void> run()
    {
        auto checkpoint = Checkpoint::load(m_disk, m_folder);
        if (!checkpoint)
            return fail(checkpoint.error());
        // Without a checkpoint, these may be real Kafka's files, with gaps from compaction. So treat all as synced.
        m_checkpoint = checkpoint->value_or(Checkpoint{.recoveryPoint = INT64_MAX});

        auto done = listSegments();
        for (std::size_t i = 0; done && i < m_bases.size(); ++i)
            done = loadSegment(i);
        if (done && m_log.m_segments.empty())
            done = startEmpty(*checkpoint ? m_checkpoint.recoveryPoint : 0);
        if (!done)
            return done;

        const Offset end = m_log.logEndOffset();
        const bool hasLostSyncedData = m_checkpoint.recoveryPoint > end;
        m_log.m_recoveryPoint = *checkpoint ? std::min(m_checkpoint.recoveryPoint, end) : 0;
        m_log.m_firstDirtyOffset = std::min(m_checkpoint.firstDirtyOffset, m_log.active().baseOffset());
        m_log.m_matchesCheckpoint = m_log.m_matchesCheckpoint && !hasLostSyncedData;
        m_log.m_hasUnsyncedNames = !m_log.m_matchesCheckpoint;
        m_log.recount();
        if (*checkpoint && hasLostSyncedData && !m_hasCut)
            m_report(concat("The next offset was once ", m_checkpoint.recoveryPoint,
                            ", but the end of the log is gone, and it is now ", end, "."));
        reportRebuilt();

        // The log opens even if no checkpoint can be written, unless the stored recovery point is past the log end.
        const auto recorded = m_mayRepair ? m_log.close() : Result<void>{};
        return hasLostSyncedData ? recorded : Result<void>{};
    }

private:
    Result<void> listSegments()
    {
        const auto names = m_disk.list(m_folder);
        if (!names)
            return fail(names.error());
        for (const std::string& name : *names) {
            if (const auto base = baseOffsetOf(name))
                m_bases.push_back(*base);
        }
        for (const std::string& name : *names) {
            const auto swap = baseOffsetOf(name, ".log.swap");
            if (auto finished = swap ? finishSwap(*swap) : Result<void>{}; !finished)
                return finished;
        }
        for (const std::string& name : *names) {
            const std::string extension = Path(name).extension().string();
            const bool isIndex = extension == ".index" || extension == ".timeindex" || extension == ".txnindex";
            const auto index = isIndex ? baseOffsetOf(name, extension) : std::nullopt;
            m_hasTransactions = m_hasTransactions || (index && extension == ".txnindex");
            const bool isOrphan = index && !std::binary_search(m_bases.begin(), m_bases.end(), *index);
            if (m_mayRepair && (isOrphan || baseOffsetOf(name, ".log.cleaned")))
                std::ignore = m_disk.remove(m_folder / name);
        }
        return {};
    }

    /// Finishes a compaction. A .swap file is complete and synced, and replaces every segment whose offsets it covers.
    Result<void> finishSwap(Offset base)
    {
        if (!m_mayRepair)
            return fail(ErrorCode::ReadOnly, "A compaction was cut short, and cannot be finished without writing.");
        LogSegment swap(m_disk, m_folder, base, ".log.swap");
        const auto state = m_disk.state(swap.path());
        auto reader = state ? swap.readAll({state->sizeBytes}, INT64_MAX) : fail(state.error());
        if (!reader)
            return fail(reader.error());
        Offset end = base;
        while (const auto batch = reader->next())
            end = batch->isSound() ? batch->offsets.end : end;

        auto done = reader->status();
        for (const Offset old : m_bases) {
            if (done && old > base && old < end)
                done = LogSegment(m_disk, m_folder, old).removeFiles();
        }
        done = done.then([this] { return m_disk.syncFolder(m_folder); }).then([&] { return swap.rename(".log"); });
        std::erase_if(m_bases, [&](Offset old) { return old == base || (old > base && old < end); });
        m_bases.insert(std::upper_bound(m_bases.begin(), m_bases.end(), base), base);
        if (done)
            m_report(concat("A compaction was cut short. It is now finished, from ", segmentFileName(base, ".log.swap"),
                            "."));
        return done;
    }

    Result<void> loadSegment(std::size_t number)
    {
        const Offset base = m_bases[number];
        if (number > 0 && base > m_checkpoint.recoveryPoint && base != m_log.logEndOffset())
            return cutSegmentsFrom(number);

        LogSegment& segment = *m_log.m_segments.emplace_back(std::make_unique<LogSegment>(m_disk, m_folder, base));
        const auto state = m_disk.state(segment.path());
        if (!state)
            return fail(state.error());
        if (state->sizeBytes > INT32_MAX)
            return fail(ErrorCode::TooLarge,
                        segmentFileName(base) + " is larger than a segment can be, which is 2 GiB.");
        const auto known = m_checkpoint.segments.find(base);
        if (!m_hasTransactions && known != m_checkpoint.segments.end() && known->second.state == *state
            && segment.trust(known->second.summary, *state))
            return {};

        m_log.m_matchesCheckpoint = false;
        if (auto scanned = scan(segment, number, {state->sizeBytes}); !scanned)
            return scanned;
        if (number + 1 < m_bases.size())
            segment.seal();
        m_hasTransactions = m_hasTransactions || segment.summary().hasTransactions;
        if (m_mayRepair && m_hasTransactions)
            segment.rewriteAborts(m_log.m_transactions);
        // The log can open even if an index cannot be written: the entries then stay in memory.
        if (m_mayRepair && segment.rewriteIndexes().value_or(false) && !m_hasCut)
            m_rebuilt.push_back(base);
        return {};
    }

    Result<void> scan(LogSegment& segment, std::size_t number, FilePosition end)
    {
        const bool isLast = number + 1 == m_bases.size();
        const Offset limit = isLast ? INT64_MAX : m_bases[number + 1];
        auto reader = segment.readAll(end, limit);
        if (!reader)
            return fail(reader.error());
        while (auto batch = reader->next()) {
            // "Old" means synced. Damage at the recovery point is not old, even if its offset range looks empty.
            const Offset synced = m_checkpoint.recoveryPoint;
            const bool isOld = limit <= synced || (batch->offsets.first < synced && batch->offsets.end <= synced);
            // Only compaction makes gaps, and it syncs.
            if (!isOld && batch->isSound() && batch->offsets.first != segment.summary().nextOffset)
                batch->damage = "its offsets do not follow those before it";

            const bool isTail = isLast && batch->position.bytes + batch->sizeBytes == end.bytes;
            if (batch->isSound()) {
                segment.note(batch->header, m_log.m_config.indexIntervalBytes);
                if (batch->header.isTransactional())
                    m_log.m_transactions.note(batch->bytes);
            } else if (isOld && !isTail) {
                segment.noteDamage(*batch);
                m_log.m_damaged.push_back(batch->offsets);
                restoreAborts(segment, batch->offsets);
                constexpr std::size_t mostReports = 3;
                if (m_log.m_damaged.size() <= mostReports)
                    m_report(describeDamage(segment.baseOffset(), *batch)
                             + " It is not served. The records around it are.");
            } else {
                return cut(segment, number, *batch, end);
            }
        }
        return reader->status();
    }

    /// If an abort marker is damaged, the `.txnindex` file still lists it. Its records must stay hidden.
    void restoreAborts(const LogSegment& segment, OffsetRange damage)
    {
        for (const AbortedTransaction& entry : segment.storedAborts()) {
            if (damage.contains(entry.lastOffset))
                m_log.m_transactions.end(entry.producerId, entry.lastOffset, TransactionResult::Abort);
        }
    }

    Result<void> cut(LogSegment& segment, std::size_t number, const StoredBatch& damage, FilePosition end)
    {
        const std::string name = segmentFileName(segment.baseOffset());
        std::string story = damage.isTorn
                                ? name + " ends in an unfinished batch, as a crash in the middle of a write leaves it."
                                : concat("The batch at byte ", withCommas(damage.position.bytes), " of ", name,
                                         " is damaged: ", damage.damage, ".");
        // Set the later segments aside first. After a crash in between, recovery finds this damage again and continues.
        const auto later = setAsideFrom(number + 1);
        if (!later)
            return fail(later.error());
        if (m_mayRepair) {
            const auto aside = setAside(m_disk, segment.path(), damage.position, damage.isTorn ? "torn" : "damaged");
            if (auto done = aside ? segment.rollBack(segment.summary()) : fail(aside.error()); !done)
                return done;
            story += concat(" The ", counted(end - damage.position, "byte"), " from there on went to ", *aside, ".");
        }
        m_report(concat(story, *later, " The next record will get offset ", segment.summary().nextOffset, "."));
        return {};
    }

    Result<void> cutSegmentsFrom(std::size_t number)
    {
        const Offset resumed = m_bases[number];
        const auto later = setAsideFrom(number);
        if (!later)
            return fail(later.error());
        m_report(concat("The log breaks off at offset ", m_log.logEndOffset(), ", as a power cut may leave it, but ",
                        segmentFileName(resumed), " starts later.", *later));
        return {};
    }

    /// Takes segment `number` and all later ones out of the log. Returns a sentence for the report, or "" if none.
    Result<std::string> setAsideFrom(std::size_t number)
    {
        const std::int64_t count = std::ssize(m_bases) - static_cast<std::int64_t>(number);
        m_hasCut = true;
        m_log.m_matchesCheckpoint = false;
        for (; m_bases.size() > number; m_bases.pop_back()) {
            LogSegment segment(m_disk, m_folder, m_bases.back());
            if (auto gone = m_mayRepair ? segment.setAsideWhole() : Result<void>{}; !gone)
                return fail(gone.error());
        }
        if (count == 0)
            return "";
        if (auto synced = m_mayRepair ? m_disk.syncFolder(m_folder) : Result<void>{}; !synced)
            return fail(synced.error());
        return concat(" ", counted(count, "later segment"), count == 1 ? " is" : " are",
                      m_mayRepair ? " set aside, with .cut added to the name." : " left out.");
    }

    Result<void> startEmpty(Offset base)
    {
        if (!m_mayRepair)
            return fail(ErrorCode::NotFound, m_folder.string() + " holds no segment.");
        LogSegment& segment = *m_log.m_segments.emplace_back(std::make_unique<LogSegment>(m_disk, m_folder, base));
        m_log.m_matchesCheckpoint = false;
        m_report(concat("Every segment was gone. The log starts again, empty, at offset ", base, "."));
        auto created = segment.create();
        std::ignore = segment.rewriteIndexes();
        return created;
    }

    void reportRebuilt() const
    {
        if (m_rebuilt.empty())
            return;
        const std::string others
            = m_rebuilt.size() == 1 ? "" : concat(" and of ", counted(std::ssize(m_rebuilt) - 1, "other segment"));
        m_report(
            concat("An index of ", segmentFileName(m_rebuilt.front()), others,
                   " was missing or did not match. It was rebuilt by reading the batches, and no record is lost."));
    }

    SegmentedLog& m_log;
    FileSystem& m_disk = m_log.m_disk;
    const Path& m_folder = m_log.m_folder;
    const ReportProblem& m_report = m_log.m_report;
    bool m_mayRepair = m_log.m_isWritable;
    Checkpoint m_checkpoint;
    std::vector<Offset> m_bases;
    std::vector<Offset> m_rebuilt;
    bool m_hasCut = false;
    bool m_hasTransactions = false;
};

Result<std::unique_ptr<SegmentedLog>> SegmentedLog::open(FileSystem& disk, Path folder, const LogConfig& config,
                                                         bool mayRepair, ReportProblem report)
{
    std::unique_ptr<SegmentedLog> log(new SegmentedLog(disk, std::move(folder), config));
    log->m_report = std::move(report);
    log->m_isWritable = mayRepair;
    if (auto loaded = Loader(*log).run(); !loaded)
        return fail(loaded.error());
    log->rememberFiles();
    return log;
}

Result<std::unique_ptr<SegmentedLog>> SegmentedLog::openAtLeastToRead(FileSystem& disk, const Path& folder,
                                                                      const LogConfig& config, bool mayRepair,
                                                                      const ReportProblem& report)
{
    auto log = open(disk, folder, config, mayRepair, report);
    if (!log && mayRepair && (log.error().code == ErrorCode::DiskFull || log.error().code == ErrorCode::ReadOnly))
        return open(disk, folder, config, false, report);
    return log;
}

} // namespace minikafka
