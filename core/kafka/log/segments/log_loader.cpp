#include "core/kafka/log/segments/log_loader.h"

#include "core/base/io/files.h"
#include "core/base/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

class LogLoader {
public:
    LogLoader(FileSystem& disk, const Path& folder, std::int64_t interval, bool mayRepair, const ReportProblem& report)
        : m_disk(disk)
        , m_folder(folder)
        , m_indexIntervalBytes(interval)
        , m_mayRepair(mayRepair)
        , m_report(report)
    {
    }

    Result<LoadedLog> run()
    {
        auto checkpoint = Checkpoint::load(m_disk, m_folder);
        if (!checkpoint)
            return fail(checkpoint.error());
        // Without a checkpoint, these may be real Kafka's files, with gaps from compaction. So treat all as synced.
        m_checkpoint = checkpoint->value_or(Checkpoint{.recoveryPoint = INT64_MAX});

        auto done = listSegments();
        for (std::size_t i = 0; done && i < m_bases.size(); ++i)
            done = loadSegment(i);
        if (done && m_log.segments.empty())
            done = startEmpty(*checkpoint ? m_checkpoint.recoveryPoint : 0);
        if (!done)
            return fail(done.error());

        const Offset end = m_log.segments.back()->summary().nextOffset;
        m_log.recoveryPoint = *checkpoint ? std::min(m_checkpoint.recoveryPoint, end) : 0;
        m_log.firstDirtyOffset = std::min(m_checkpoint.firstDirtyOffset, m_log.segments.back()->baseOffset());
        m_log.hasLostSyncedData = m_checkpoint.recoveryPoint > end;
        m_log.matchesCheckpoint = m_log.matchesCheckpoint && !m_log.hasLostSyncedData;
        if (*checkpoint && m_log.hasLostSyncedData && !m_hasCut)
            m_report(concat("The next offset was once ", m_checkpoint.recoveryPoint,
                            ", but the end of the log is gone, and it is now ", end, "."));
        reportRebuilt();
        return std::move(m_log);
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
            const auto index
                = name.ends_with(".index") ? baseOffsetOf(name, ".index") : baseOffsetOf(name, ".timeindex");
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
        if (done)
            done = m_disk.syncFolder(m_folder);
        if (done)
            done = swap.rename(".log");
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
        if (number > 0 && base > m_checkpoint.recoveryPoint && base != m_log.segments.back()->summary().nextOffset)
            return cutSegmentsFrom(number);

        LogSegment& segment = *m_log.segments.emplace_back(std::make_unique<LogSegment>(m_disk, m_folder, base));
        const auto state = m_disk.state(segment.path());
        if (!state)
            return fail(state.error());
        if (state->sizeBytes > INT32_MAX)
            return fail(ErrorCode::TooLarge,
                        segmentFileName(base) + " is larger than a segment can be, which is 2 GiB.");
        const auto known = m_checkpoint.segments.find(base);
        if (known != m_checkpoint.segments.end() && known->second.state == *state
            && segment.trust(known->second.summary, *state))
            return {};

        m_log.matchesCheckpoint = false;
        if (auto scanned = scan(segment, number, {state->sizeBytes}); !scanned)
            return scanned;
        if (number + 1 < m_bases.size())
            segment.seal();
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
            if (!isOld && batch->isSound() && batch->offsets.first != segment.summary().nextOffset)
                batch->damage
                    = "its offsets do not follow those before it"; // Only compaction makes gaps, and it syncs.

            const bool isTail = isLast && batch->position.bytes + batch->sizeBytes == end.bytes;
            if (batch->isSound()) {
                segment.note(batch->header, m_indexIntervalBytes);
            } else if (isOld && !isTail) {
                segment.noteDamage(*batch);
                m_log.damaged.push_back(batch->offsets);
                constexpr std::size_t mostReports = 3;
                if (m_log.damaged.size() <= mostReports)
                    m_report(describeDamage(segment.baseOffset(), *batch)
                             + " It is not served. The records around it are.");
            } else {
                return cut(segment, number, *batch, end);
            }
        }
        return reader->status();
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
            if (auto shortened = aside ? segment.rollBack(SegmentSummary(segment.summary())) : fail(aside.error());
                !shortened)
                return shortened;
            append(story, " The ", counted(end - damage.position, "byte"), " from there on went to ", *aside, ".");
        }
        m_report(concat(story, *later, " The next record will get offset ", segment.summary().nextOffset, "."));
        return {};
    }

    Result<void> cutSegmentsFrom(std::size_t number)
    {
        const Offset resumed = m_bases[number];
        const Offset end = m_log.segments.back()->summary().nextOffset;
        const auto later = setAsideFrom(number);
        if (!later)
            return fail(later.error());
        m_report(concat("The log breaks off at offset ", end, ", as a power cut may leave it, but ",
                        segmentFileName(resumed), " starts later.", *later));
        return {};
    }

    /// Takes segment `number` and all later ones out of the log. Returns a sentence for the report, or "" if none.
    Result<std::string> setAsideFrom(std::size_t number)
    {
        const std::int64_t count = std::ssize(m_bases) - static_cast<std::int64_t>(number);
        m_hasCut = true;
        m_log.matchesCheckpoint = false;
        for (; m_bases.size() > number; m_bases.pop_back()) {
            if (!m_mayRepair)
                continue;
            LogSegment segment(m_disk, m_folder, m_bases.back());
            auto done = m_disk.rename(segment.path(), freeName(m_disk, segment.path(), "cut"));
            if (done)
                done = segment.removeFiles();
            if (!done)
                return fail(done.error());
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
        LogSegment& segment = *m_log.segments.emplace_back(std::make_unique<LogSegment>(m_disk, m_folder, base));
        m_log.matchesCheckpoint = false;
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

    FileSystem& m_disk;
    const Path& m_folder;
    std::int64_t m_indexIntervalBytes;
    bool m_mayRepair;
    const ReportProblem& m_report;
    Checkpoint m_checkpoint;
    std::vector<Offset> m_bases;
    std::vector<Offset> m_rebuilt;
    bool m_hasCut = false;
    LoadedLog m_log;
};

} // namespace

Result<LoadedLog> loadLog(FileSystem& disk, const Path& folder, std::int64_t indexIntervalBytes, bool mayRepair,
                          const ReportProblem& report)
{
    return LogLoader(disk, folder, indexIntervalBytes, mayRepair, report).run();
}

std::string describeDamage(Offset segment, const StoredBatch& damage)
{
    const auto [first, end] = damage.offsets;
    const std::string held = end <= first       ? "There is a damaged batch"
                             : end == first + 1 ? concat("Offset ", first, " is in a damaged batch")
                                                : concat("Offsets ", first, "–", end - 1, " are in a damaged batch");
    return concat(held, " at byte ", withCommas(damage.position.bytes), " of ", segmentFileName(segment), ": ",
                  damage.damage, ".");
}

} // namespace minikafka
