#include "core/kafka/group/commit_log.h"

#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/record/bytes.h"

#include <tuple>

namespace minikafka {
namespace {

/// Trying every value of every byte takes a few milliseconds at this size.
constexpr std::int64_t largestRestoredBatch = 512;

/// Makes `batch` match its checksum again, if one wrong byte is all that is wrong with it.
bool restoreOneByte(std::string& batch)
{
    // The checksum does not cover the first fields. We either know their correct values or do not need them.
    setIntAt(batch, 0, Offset(0));
    setIntAt(batch, sizeof(Offset), static_cast<std::int32_t>(batch.size() - BatchHeader::lengthEnd));
    batch[BatchHeader::magicPosition] = 2;
    constexpr std::size_t checksumPosition = BatchHeader::magicPosition + 1;
    for (std::size_t at = checksumPosition; at < batch.size(); ++at) {
        for (int tries = 0; tries < 256; ++tries, batch[at] = static_cast<char>(batch[at] + 1)) {
            if (intAt<std::uint32_t>(batch, checksumPosition) == checksumOf(batch))
                return BatchHeader::read(batch).isPlausible();
        }
    }
    return false;
}

/// The file of each segment, by base offset. A file that compaction has finished replaces its old segment.
Result<std::map<Offset, std::string>> segmentsIn(FileSystem& disk, const Path& folder)
{
    const auto names = disk.list(folder);
    if (!names)
        return fail(names.error());
    std::map<Offset, std::string> extensions;
    for (const char* extension : {".log", ".log.swap"}) {
        for (const std::string& name : *names) {
            if (const auto base = baseOffsetOf(name, extension))
                extensions[*base] = extension;
        }
    }
    return extensions;
}

class CommitLogReader {
public:
    CommitLogReader(std::optional<Offset> recoveryPoint, Durability durability, const ListPartitions& allPartitions)
        : m_recoveryPoint(recoveryPoint)
        , m_durability(durability)
        , m_allPartitions(allPartitions)
    {
    }

    Result<void> read(LogSegment segment, FilePosition end, Offset limit)
    {
        const Offset base = segment.baseOffset();
        if (base < m_swappedUpTo)
            return {};
        if (base > m_log.end && m_hasSegment && mustBeUnbroken(base))
            suspect(concat("The log breaks off at offset ", m_log.end, "."), true);
        m_hasSegment = true;
        m_log.end = base;

        const bool isSwap = segment.path().extension() == ".swap";
        auto reader = segment.readAll(end, isSwap ? INT64_MAX : limit);
        if (!reader)
            return fail(reader.error());
        while (auto batch = reader->next()) {
            if (!take(*batch)) {
                takeDamage(segment, *batch);
            } else if (batch->offsets.first > m_log.end && mustBeUnbroken(batch->offsets.end)) {
                noteDamage(concat("The batch after offset ", m_log.end - 1, " has a wrong base offset."));
                m_log.end += batch->header.recordCount;
            } else {
                m_log.end = batch->offsets.end;
            }
        }
        m_swappedUpTo = isSwap ? m_log.end : m_swappedUpTo;
        return reader->status();
    }

    CommitLog finish()
    {
        if (m_log.end < m_recoveryPoint)
            suspect(concat("The log once reached offset ", *m_recoveryPoint, ", but its end is gone."), false);
        if (!m_mayBeUnfinished)
            loseEarlierCommits();
        return std::move(m_log);
    }

private:
    /// Only compaction makes gaps, and only below the recovery point.
    [[nodiscard]] bool mustBeUnbroken(Offset offset) const { return offset > m_recoveryPoint.value_or(INT64_MAX); }

    bool take(StoredBatch& batch)
    {
        if (batch.isSound())
            loseEarlierCommits();
        const BatchHeader& header = batch.header;
        if (const auto result = batch.isSound() ? resultInMarker(batch.bytes) : std::nullopt)
            m_log.table.endTransaction(header.producerId, *result);
        const auto note = [&](const RecordView& record) {
            const auto it = decodeCommit(record.payload());
            if (it && header.isTransactional())
                m_log.table.addPending(
                    {{header.producerId, header.producerEpoch}, {it->topic, it->partition}, {it->group, it->commit}});
            else if (it)
                m_log.table.apply({it->topic, it->partition}, {it->group, it->commit});
            return true;
        };
        return batch.unpack(note).has_value();
    }

    void takeDamage(LogSegment& segment, StoredBatch damage)
    {
        damage.offsets = {}; // The offsets of a damaged batch are not reliable.
        const std::string story = describeDamage(segment.baseOffset(), damage);
        const auto file = segment.file();
        const bool mayRestore = file && damage.sizeBytes >= std::int64_t(BatchHeader::bytes)
                                && damage.sizeBytes <= largestRestoredBatch && m_triesLeft-- > 0;
        std::string bytes = mayRestore ? readPart(**file, damage.position, damage.sizeBytes).value_or("") : "";
        if (bytes.size() >= BatchHeader::bytes && restoreOneByte(bytes)) {
            StoredBatch restored{damage.position, damage.sizeBytes, {}, BatchHeader::read(bytes), bytes};
            if (take(restored)) {
                m_log.end += restored.header.recordCount;
                return noteDamage(story);
            }
        }
        // With --fsync always, only the last write can be incomplete after a power cut, and it may have holes.
        suspect(story, damage.isTorn || m_durability == Durability::Synced);
    }

    void noteDamage(const std::string& story) { m_log.damage = m_log.damage.empty() ? story : m_log.damage; }

    /// If nothing follows, the damage may be only a write that a crash interrupted. That write was never acknowledged.
    void suspect(const std::string& story, bool mayBeUnfinished)
    {
        m_mayBeUnfinished = mayBeUnfinished && (m_suspicion.empty() || m_mayBeUnfinished);
        m_suspicion = m_suspicion.empty() ? story : m_suspicion;
    }

    void loseEarlierCommits()
    {
        if (m_suspicion.empty())
            return;
        noteDamage(std::exchange(m_suspicion, {}));
        for (const TopicPartition& where : m_log.hasLostCommits ? std::vector<TopicPartition>{} : m_allPartitions())
            m_log.table.commits[where][std::string(anyOtherGroup)] = {};
        for (auto& [where, commits] : m_log.table.commits) {
            for (auto& [group, commit] : commits)
                commit = {};
        }
        m_log.hasLostCommits = true;
        m_log.table.pending.clear();
    }

    std::optional<Offset> m_recoveryPoint;
    Durability m_durability;
    const ListPartitions& m_allPartitions;
    CommitLog m_log;
    std::string m_suspicion;
    bool m_mayBeUnfinished = false;
    bool m_hasSegment = false;
    Offset m_swappedUpTo = 0;
    int m_triesLeft = 100;
};

} // namespace

Result<CommitLog> readCommitLog(FileSystem& disk, const Path& folder, Durability durability,
                                const ListPartitions& allPartitions)
{
    const auto checkpoint = Checkpoint::load(disk, folder);
    const auto segments = checkpoint ? segmentsIn(disk, folder) : fail(checkpoint.error());
    if (!segments)
        return fail(segments.error());
    CommitLogReader reader(*checkpoint ? std::optional((*checkpoint)->recoveryPoint) : std::nullopt, durability,
                           allPartitions);
    for (const auto& [base, extension] : *segments) {
        const auto next = segments->upper_bound(base);
        const auto state = disk.state(folder / segmentFileName(base, extension));
        const auto read = state ? reader.read({disk, folder, base, extension}, {state->sizeBytes},
                                              next == segments->end() ? INT64_MAX : next->first)
                                : fail(state.error());
        if (!read)
            return fail(read.error());
    }
    return reader.finish();
}

Result<void> rewriteCommitLog(FileSystem& disk, const Path& folder, const CommitLog& log, TimestampMs now)
{
    const auto old = segmentsIn(disk, folder);
    if (!old)
        return fail(old.error());
    const Offset base = std::max(log.end, old->empty() ? 0 : old->rbegin()->first + 1);
    LogSegment fresh(disk, folder, base, ".log.cleaned");
    std::string batches;
    Result<void> done;
    const auto add = [&](const TopicPartition& where, const CommitChange& change, ProducerIdAndEpoch producer) {
        BatchBuilder batch;
        if (producer.id >= 0)
            batch.setProducer({producer.id, -1, producer.epoch}, BatchHeader::transactionalBit);
        batch.add(fresh.summary().nextOffset, now,
                  encodeCommit({change.group, where.topic, where.partition, change.commit, now}));
        const std::size_t start = batches.size();
        if (done = done.then([&] { return std::move(batch).finish(Codec::None, batches); }); done)
            fresh.note(BatchHeader::read(std::string_view(batches).substr(start)), LogConfig().indexIntervalBytes);
    };
    for (const auto& [where, commits] : log.table.commits) {
        for (const auto& [group, commit] : commits)
            add(where, {group, commit}, {});
    }
    for (const PendingCommit& it : log.table.pending)
        add(it.where, it.change, it.producer);

    // After a crash at any step, the new segment is either missing or read last, so the commits come out the same.
    done = done ? fresh.create() : done;
    done = done ? fresh.write(batches) : done;
    done = done ? fresh.sync() : done;
    if (!done) {
        std::ignore = fresh.removeFiles();
        return done;
    }
    done = fresh.rename(".log");
    if (done && disk.state(folder / Checkpoint::fileName))
        done = disk.remove(folder / Checkpoint::fileName); // Otherwise the next step's gaps would count as damage.
    done = done ? disk.syncFolder(folder) : done;
    for (const auto& [oldBase, extension] : *old) {
        const Path name = folder / segmentFileName(oldBase);
        for (const Path& file : {name, folder / segmentFileName(oldBase, ".log.swap")})
            done = done && disk.state(file) ? disk.rename(file, freeName(disk, name, "damaged")) : done;
        done = done ? disk.syncFolder(folder) : done;
    }
    if (done)
        std::ignore = fresh.rewriteIndexes();
    return done;
}

} // namespace minikafka
