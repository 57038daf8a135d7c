#include "core/kafka/log/segments/compaction.h"

#include "core/base/text/byte_formats.h"

namespace minikafka {
namespace {

constexpr std::int64_t bytesPerStep = std::int64_t(256) * 1024;

/// Returns where compaction must stop: at the first dirty segment that is too new, reaches past `limit` or is active.
Offset cleanableEnd(const SegmentedLog& log, TimestampMs now, Offset limit)
{
    const std::int64_t lag = log.config().minCompactionLagMs;
    for (std::size_t i = log.segmentNumberOf(log.firstDirtyOffset()); i < log.segments().size(); ++i) {
        const SegmentSummary& it = log.segments()[i]->summary();
        if ((lag > 0 && it.maxTimestamp > now - lag) || log.infoOf(i).offsets.end > limit)
            return it.baseOffset;
    }
    return log.active().baseOffset();
}

} // namespace

bool Compaction::isDue(const SegmentedLog& log, TimestampMs now, Offset limit)
{
    const LogConfig& config = log.config();
    const Offset end = config.compacts ? cleanableEnd(log, now, limit) : 0;
    double allBytes = 0;
    double dirtyBytes = 0;
    for (const auto& segment : log.segments()) {
        const SegmentSummary& it = segment->summary();
        if (it.baseOffset >= end)
            break;
        const bool isDirty = it.nextOffset > log.firstDirtyOffset();
        if ((it.deleteHorizon <= now && log.knownDamage().empty())
            || (isDirty && now - it.firstTimestamp > config.maxCompactionLagMs))
            return true;
        allBytes += static_cast<double>(it.sizeBytes);
        dirtyBytes += isDirty ? static_cast<double>(it.sizeBytes) : 0;
    }
    return dirtyBytes > allBytes * config.minCleanableDirtyRatio;
}

Compaction::Compaction(SegmentedLog& log, TimestampMs now, std::int64_t maxMapBytes, Offset limit)
    : m_log(log)
    , m_now(now)
    , m_maxMapBytes(maxMapBytes)
{
    m_report.range = {log.logStartOffset(), std::min(cleanableEnd(log, now, limit), log.recoveryBoundary())};
    startPass();
}

Compaction::~Compaction()
{
    if (m_draft)
        std::ignore = m_draft->removeFiles();
}

void Compaction::startPass()
{
    m_lastOffsets = {};
    m_mapBytes = 0;
    m_mappedTo.reset();
    m_producersWithRecords.clear();
    m_report.keptTombstones = 0;
    m_next = m_log.firstDirtyOffset();
}

Result<bool> Compaction::step()
{
    Result<void> done;
    if (!m_mappedTo) {
        done = mapSome();
    } else if (m_draft) {
        done = m_next < m_groupEnd ? copySome() : finishGroup();
    } else if (m_next < *m_mappedTo) {
        done = startGroup();
    } else {
        m_log.setFirstDirtyOffset(std::max(*m_mappedTo, m_log.firstDirtyOffset()));
        if (*m_mappedTo == m_report.range.end)
            return true;
        startPass();
    }
    return done ? Result<bool>(false) : fail(done.error());
}

Result<void> Compaction::mapSome()
{
    constexpr std::int64_t bytesPerMapEntry = 80;
    const auto note = [&](const RecordView& record) {
        if (record.key && m_lastOffsets.insert_or_assign(std::string(*record.key), record.offset).second)
            m_mapBytes += bytesPerMapEntry + std::ssize(*record.key);
        return true;
    };
    const Offset end = m_report.range.end;
    std::int64_t work = 0;
    auto walked = m_log.walk(std::exchange(m_next, end), [&](const StoredBatch& batch) -> Result<bool> {
        if (batch.offsets.first >= end)
            return false;
        if (work >= bytesPerStep || m_mapBytes >= m_maxMapBytes) {
            m_next = batch.offsets.first;
            return false;
        }
        work += (isAborted(batch.header) ? 0 : StoredBatch(batch).unpack(note).value_or(0)) + batch.sizeBytes;
        return true;
    });
    if (m_next == end || m_mapBytes >= m_maxMapBytes)
        m_mappedTo = std::exchange(m_next, m_log.logStartOffset());
    return walked;
}

/// Starts a draft for as many neighbouring segments as would fit into one segment even if no record were removed.
Result<void> Compaction::startGroup()
{
    constexpr std::size_t mostSegments = 100; // A limit, because one step removes all the group's files.
    const std::size_t first = m_log.segmentNumberOf(m_next);
    if (m_damagedSegments.contains(m_next)) {
        m_next = m_log.infoOf(first).offsets.end;
        return {};
    }
    m_reportBeforeGroup = m_report;
    m_emptiedMarkers.clear();
    m_groupSize = 0;
    m_groupBytes = 0;
    for (m_groupEnd = m_next; m_groupEnd < *m_mappedTo && m_groupSize < mostSegments; ++m_groupSize) {
        const SegmentInfo next = m_log.infoOf(first + m_groupSize);
        if (m_groupSize > 0
            && (m_damagedSegments.contains(next.offsets.first)
                || m_groupBytes + next.sizeBytes > m_log.config().segmentBytes
                || next.offsets.end - m_next > LogSegment::maxOffsets))
            break;
        m_groupBytes += next.sizeBytes;
        m_groupEnd = next.offsets.end;
    }
    m_hasChanged = m_groupSize > 1;
    m_draft = std::make_unique<LogSegment>(m_log.disk(), m_log.folder(), m_next, ".log.cleaned");
    auto created = m_draft->create();
    m_log.rememberFolder();
    return created;
}

Result<void> Compaction::copySome()
{
    std::string survivors;
    std::optional<StoredBatch> damage;
    std::int64_t work = 0;
    auto walked = m_log.walk(std::exchange(m_next, m_groupEnd), [&](const StoredBatch& batch) -> Result<bool> {
        if (batch.offsets.first >= m_groupEnd)
            return false;
        if (work >= bytesPerStep) {
            m_next = batch.offsets.first;
            return false;
        }
        const std::size_t start = survivors.size();
        const auto filtered = filter(batch, survivors);
        if (!filtered && filtered.error().code == ErrorCode::Corrupt)
            damage = batch;
        if (!filtered)
            return fail(filtered.error());
        if (survivors.size() > start)
            m_draft->note(BatchHeader::read(std::string_view(survivors).substr(start)),
                          m_log.config().indexIntervalBytes);
        work += *filtered + batch.sizeBytes;
        return true;
    });
    if (damage)
        return leaveOut(*damage);
    if (m_draft->summary().sizeBytes > INT32_MAX)
        return fail(ErrorCode::TooLarge, "A compacted segment would be larger than 2 GiB.");
    auto done = walked ? m_draft->write(survivors) : walked;

    constexpr std::int64_t bytesPerSync = std::int64_t(2) << 20; // Sync often, so that no single sync takes long.
    const std::int64_t size = m_draft->summary().sizeBytes;
    return done && size / bytesPerSync != (size - std::ssize(survivors)) / bytesPerSync ? m_draft->sync() : done;
}

Result<void> Compaction::leaveOut(const StoredBatch& damage)
{
    m_damagedSegments.insert(m_log.infoOf(m_log.segmentNumberOf(damage.offsets.first)).offsets.first);
    m_report = m_reportBeforeGroup;
    m_next = m_draft->baseOffset();
    m_hasChanged = false;
    return finishGroup();
}

Result<void> Compaction::finishGroup()
{
    if (!m_hasChanged) {
        auto removed = std::exchange(m_draft, nullptr)->removeFiles();
        m_log.rememberFolder();
        return removed;
    }
    m_draft->seal();
    if (auto synced = m_draft->sync(); !synced)
        return synced;
    m_report.freedBytes += m_groupBytes - m_draft->summary().sizeBytes;
    return m_log.replaceSegments(m_groupSize, std::move(m_draft), m_emptiedMarkers);
}

Result<std::int64_t> Compaction::filter(const StoredBatch& batch, std::string& out)
{
    const BatchHeader& header = batch.header;
    if (batch.isSound() && batch.offsets.first >= *m_mappedTo) {
        out += batch.bytes;
        return 0;
    }
    if (batch.isSound() && header.isControl())
        return filterMarker(batch, out).then([] { return Result<std::int64_t>(0); });

    const std::size_t before = out.size();
    auto work = filterRecords(batch, out);
    if (header.isTransactional() && out.size() > before)
        m_producersWithRecords.insert(header.producerId);
    return work;
}

Result<void> Compaction::filterMarker(const StoredBatch& marker, std::string& out)
{
    const BatchHeader& header = marker.header;
    const bool isNeeded = m_producersWithRecords.erase(header.producerId) > 0 || !m_damagedSegments.empty();
    const auto horizon = header.deleteHorizon();
    if (isNeeded || (horizon && m_now < *horizon)) {
        out += marker.bytes;
        return {};
    }

    // First the marker gets its horizon. After that it goes, but the last batch keeps its header, as any other does.
    m_hasChanged = m_hasChanged || header.recordCount > 0 || marker.offsets.end != m_report.range.end;
    const bool isGone = horizon || header.recordCount == 0;
    m_emptiedMarkers[header.baseOffset] = isGone;
    if (isGone && marker.offsets.end != m_report.range.end)
        return {};
    BatchBuilder copy(header, isGone ? std::nullopt : std::optional(newHorizon()));
    const auto keep = [&](const RecordView& record) {
        copy.add(record);
        return true;
    };
    std::ignore = isGone ? Result<std::int64_t>() : forEachRecord(marker.bytes, keep);
    return std::move(copy).finish(Codec::None, out);
}

Result<std::int64_t> Compaction::filterRecords(const StoredBatch& batch, std::string& out)
{
    const BatchHeader& header = batch.header;

    // First count the records that are kept, because the header of the new batch depends on them.
    std::int64_t survivors = 0;
    std::int64_t tombstones = 0;
    const auto unpacked = StoredBatch(batch).unpack([&](const RecordView& record) {
        auto removal = judge(record, header);
        survivors += removal ? 0 : 1;
        tombstones += !removal && record.isTombstone ? 1 : 0;
        m_report.removedTombstones += removal && removal->reason == Removal::Reason::ExpiredTombstone ? 1 : 0;
        if (removal && m_report.removals.size() < CompactionReport::maxRemovals) {
            removal->key = labelOfBytes(record.key.value_or(""), 120);
            m_report.removals.push_back(std::move(*removal));
        }
        return true;
    });
    if (!unpacked)
        return fail(ErrorCode::Corrupt, "A batch is damaged.");
    m_report.removed += header.recordCount - survivors;
    m_report.keptTombstones += tombstones;

    // An empty batch is dropped. Only the last batch keeps its header, so that a consumer can still reach its end.
    const bool isKept = survivors > 0 || batch.offsets.end == m_report.range.end;

    const auto horizon = tombstones > 0 ? std::optional(header.deleteHorizon().value_or(newHorizon())) : std::nullopt;
    if (isKept && survivors == header.recordCount && horizon == header.deleteHorizon()) {
        out += batch.bytes;
        return *unpacked;
    }
    m_hasChanged = true;
    if (!isKept)
        return *unpacked;

    BatchBuilder copy(header, horizon);
    std::ignore = StoredBatch(batch).unpack([&](const RecordView& record) {
        if (!judge(record, header))
            copy.add(record);
        return true;
    });
    const auto finished = std::move(copy).finish(header.codec(), out);
    return finished ? Result<std::int64_t>(2 * *unpacked) : fail(finished.error());
}

std::optional<Removal> Compaction::judge(const RecordView& record, const BatchHeader& header) const
{
    if (isAborted(header))
        return Removal{record.offset, Removal::Reason::Aborted};
    if (!record.key)
        return Removal{record.offset, Removal::Reason::NoKey};
    const auto last = m_lastOffsets.find(std::string(*record.key));
    if (last != m_lastOffsets.end() && last->second > record.offset)
        return Removal{record.offset, Removal::Reason::Superseded, last->second};
    if (record.isTombstone && header.deleteHorizon() && m_now >= *header.deleteHorizon() && m_damagedSegments.empty())
        return Removal{record.offset, Removal::Reason::ExpiredTombstone};
    return std::nullopt;
}

} // namespace minikafka
