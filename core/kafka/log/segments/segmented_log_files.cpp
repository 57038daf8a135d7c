// Syncs, removes, replaces and truncates segments. The steps are ordered so that a crash between any two does no harm.
#include "core/kafka/log/segments/segmented_log.h"

#include "core/base/io/files.h"

namespace minikafka {

std::size_t SegmentedLog::firstUnsynced() const
{
    const auto found = std::ranges::find_if(m_segments, [](const auto& it) { return !it->syncedAs(); });
    return static_cast<std::size_t>(found - m_segments.begin());
}

Result<void> SegmentedLog::sync()
{
    if (auto writable = checkWritable(); !writable)
        return writable;
    for (std::size_t segment = firstUnsynced(); segment < m_segments.size(); ++segment) {
        if (auto synced = m_segments[segment]->syncedAs() ? Result<void>{} : m_segments[segment]->sync(); !synced)
            return goOffline(synced.error()); // What is on the device is unknown, and a retry could falsely succeed.
    }
    m_unsyncedRecords = 0;
    return syncNewNames();
}

Result<bool> SegmentedLog::syncNextClosed(Offset end)
{
    if (auto writable = checkWritable(); !writable)
        return fail(writable.error());
    const std::size_t segment = firstUnsynced();
    if (segment + 1 >= m_segments.size() || m_segments[segment]->baseOffset() >= end)
        return true;
    if (auto synced = m_segments[segment]->sync(); !synced)
        return goOffline(synced.error());
    m_matchesCheckpoint = false;
    return false;
}

Result<void> SegmentedLog::syncFolder()
{
    if (auto synced = m_disk.syncFolder(m_folder); !synced)
        return goOffline(synced.error());
    m_hasUnsyncedNames = false;
    return {};
}

Result<void> SegmentedLog::checkpoint()
{
    // The folder is synced first, or the checkpoint could list a file that a power cut then removes.
    if (auto ready = checkWritable().then([this] { return syncNewNames(); }); !ready)
        return ready;

    const std::size_t synced = firstUnsynced();
    const Offset safe = synced == m_segments.size() ? logEndOffset() : m_segments[synced]->baseOffset();
    Checkpoint checkpoint{std::max(m_recoveryPoint, safe), m_firstDirtyOffset};
    for (std::size_t segment = 0; segment < synced; ++segment) {
        const LogSegment& it = *m_segments[segment];
        if (!it.summary().hasTransactions)
            checkpoint.segments[it.baseOffset()] = {it.summary(), *it.syncedAs()};
    }
    auto stored = checkpoint.store(m_disk, m_folder);
    if (stored) {
        m_recoveryPoint = checkpoint.recoveryPoint;
        m_matchesCheckpoint = synced == m_segments.size();
    }
    return stored;
}

Result<void> SegmentedLog::close()
{
    return m_matchesCheckpoint ? Result<void>{} : sync().then([this] { return checkpoint(); });
}

void SegmentedLog::setFirstDirtyOffset(Offset offset)
{
    m_firstDirtyOffset = offset;
    m_matchesCheckpoint = false;
}

Result<void> SegmentedLog::removeOldestSegment()
{
    if (auto rolled = m_segments.size() == 1 ? roll(logEndOffset()) : Result<void>{}; !rolled)
        return rolled;

    // Sync the folder before the removal, so that a power cut cannot also lose the next segment, whose name holds the
    // next offset. Sync it again afterwards, so that this segment cannot reappear after a later one has been removed.
    const auto ready = checkWritable().then([this] { return syncNewNames(); });
    if (auto removed = ready.then([this] { return m_segments.front()->removeFiles(); }); !removed)
        return removed;
    m_closedRecords -= m_segments.front()->summary().recordCount;
    m_closedBytes -= m_segments.front()->summary().sizeBytes;
    m_closedBatches -= m_segments.front()->summary().batchCount;
    m_segments.pop_front();
    m_transactions.forgetBefore(logStartOffset());
    std::erase_if(m_damaged, [&](OffsetRange damage) { return damage.end <= logStartOffset(); });
    ++m_revision;
    rememberFolder();
    return syncFolder();
}

Result<void> SegmentedLog::replaceSegments(std::size_t count, std::unique_ptr<LogSegment> draft,
                                           const EmptiedMarkers& emptied)
{
    // 1. The name .swap marks the draft as complete. After a crash from here on, recovery does the remaining steps.
    auto done = checkWritable().then([&] { return draft->rename(".log.swap"); });
    if (!done) {
        std::ignore = draft->removeFiles();
        return done;
    }
    done = syncFolder();

    // 2. Remove the old segments, except the first: the rename in step 3 overwrites that one.
    const auto first = m_segments.begin() + static_cast<std::ptrdiff_t>(segmentNumberOf(draft->baseOffset()));
    const auto end = first + static_cast<std::ptrdiff_t>(count);
    for (auto old = first + 1; done && old != end; ++old)
        done = (*old)->removeFiles();
    if (done && count > 1)
        done = syncFolder();

    // 3. The draft becomes the segment.
    if (auto renamed = done.then([&] { return draft->rename(".log"); }); !renamed) {
        m_isStale = true;
        return renamed;
    }
    std::ignore = draft->rewriteIndexes();
    for (const auto& [marker, isGone] : emptied)
        m_transactions.forgetEmptied(marker, isGone);
    draft->rewriteAborts(m_transactions);
    *first = std::move(draft);
    m_segments.erase(first + 1, end);
    m_hasUnsyncedNames = true;
    m_matchesCheckpoint = false;
    ++m_revision;
    recount();
    rememberFolder();
    return {};
}

Result<void> SegmentedLog::truncateFiles(Offset offset)
{
    // Work backwards from the end, so that a crash at any point leaves a shorter log, and never a log with a hole.
    std::size_t kept = m_segments.size();
    for (; kept > 0 && m_segments[kept - 1]->baseOffset() > offset; --kept) {
        LogSegment& later = *m_segments[kept - 1];
        if (auto gone = later.summary().sizeBytes > 0 ? later.setAsideWhole() : later.removeFiles(); !gone)
            return gone;
    }
    if (auto synced = kept < m_segments.size() ? m_disk.syncFolder(m_folder) : Result<void>{}; !synced)
        return synced;
    if (kept == 0)
        return LogSegment(m_disk, m_folder, offset).create();

    // Then shorten the segment that holds the offset.
    auto start = startFor(kept - 1, offset);
    if (!start)
        return fail(start.error());
    const auto batch = start->reader.skimTo(offset);
    if (!batch)
        return start->reader.status();
    LogSegment& segment = *m_segments[kept - 1];
    const auto file = setAside(m_disk, segment.path(), batch->position, "cut").then([&] { return segment.file(); });
    return file ? (*file)->truncate(batch->position) : fail(file.error());
}

bool SegmentedLog::isStale()
{
    if (m_isStale || m_disk.state(active().path()) != m_knownActive)
        return true;
    // A folder's modification time changes when a file is added or removed, so we rarely need to list the folder.
    if (m_disk.state(m_folder) == m_knownFolder)
        return false;
    rememberFolder();
    const auto names = m_disk.list(m_folder).value_or(std::vector<std::string>{});
    const auto isComplete = [&](std::string_view extension) {
        const auto hasIt = [&](const std::string& name) { return baseOffsetOf(name, extension).has_value(); };
        return std::ranges::count_if(names, hasIt) == std::ssize(m_segments);
    };
    m_isStale = !m_isWritable || !isComplete(".log") || !isComplete(".index") || !isComplete(".timeindex");
    return m_isStale;
}

void SegmentedLog::rememberFiles()
{
    m_knownActive = m_disk.state(active().path()).value_or(FileState{});
    rememberFolder();
}

} // namespace minikafka
