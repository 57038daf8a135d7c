#include "core/kafka/topics/plain_partition.h"

#include "core/kafka/topics/own_files.h"

namespace minikafka {
namespace {

constexpr std::int64_t plainSliceBytes = std::int64_t(1) << 20;

} // namespace

void PlainPartition::load(bool mayRepair)
{
    const auto loaded = loadFiles();
    if (!loaded || !m_beingRead)
        return finishLoad(loaded, mayRepair);
    noteBusy(concat("Its log of ", byteSize(m_beingRead->sizeBytes()), " is being read. That takes a moment."));
    context().topicsBeingRead.insert(where().topic);
    planNextSlice(mayRepair);
}

Result<void> PlainPartition::loadFiles()
{
    if (!m_log || m_log->isStale()) {
        m_log.reset(); // Close the old log first, so that two indexes are never in memory together.
        // Most logs are read at once. But with many large logs, the broker must not start late.
        const bool isFirst = context().topicsBeingRead.empty();
        auto log = PlainLog::open(m_disk, m_folder / plainLogFileName, reporter(),
                                  context().readsInSlices ? (isFirst ? 4 : 1) * plainSliceBytes : INT64_MAX);
        if (!log)
            return fail(log.error());
        ((*log)->isRead() ? m_log : m_beingRead) = std::move(*log);
        noteNewLog();
    }
    return m_offsets.isStale() ? m_offsets.load() : Result<void>{};
}

void PlainPartition::planNextSlice(bool mayRepair)
{
    m_sliceTimer = context().clock.after(Milliseconds(0), [this, mayRepair] { readNextSlice(mayRepair); });
}

void PlainPartition::readNextSlice(bool mayRepair)
{
    const auto read = m_beingRead->readMore(plainSliceBytes);
    if (read && !m_beingRead->isRead())
        return planNextSlice(mayRepair);
    m_log = std::move(m_beingRead);
    noteNewLog();
    context().topicsBeingRead.erase(where().topic);
    context().changed(where());
    finishLoad(read,
               mayRepair && !m_log->isStale()); // If the file has changed meanwhile, its end is not the one we saw.
    if (m_unannounced)
        announceLoad(*std::exchange(m_unannounced, std::nullopt));
}

void PlainPartition::finishLoad(const Result<void>& loaded, bool mayRepair)
{
    if (!loaded)
        crash();
    noteLoad(loaded);
    if (loaded && mayRepair)
        std::ignore = m_log->cutTornTail(); // If the disk is full, the next append tries again.
}

void PlainPartition::announceLoad(event::TopicLoaded::Cause cause)
{
    if (m_beingRead)
        m_unannounced = m_unannounced.value_or(cause);
    else
        Partition::announceLoad(cause);
}

void PlainPartition::crash()
{
    if (m_beingRead)
        context().topicsBeingRead.erase(where().topic);
    m_sliceTimer = {};
    m_beingRead.reset();
    m_log.reset();
}

bool PlainPartition::refresh(Needs needs)
{
    if (m_beingRead)
        return true;
    if (m_log && m_log->offlineReason())
        return true; // After a failed sync, reading the file again would only show us the page cache.
    const bool logChanged = !m_log || m_log->isStale();
    if (!logChanged && (needs == Needs::Log || !m_offsets.isStale()))
        return true;
    const bool isGone = !m_disk.state(m_folder / plainLogFileName) && !m_disk.state(m_folder / plainOffsetsFileName);
    if (isGone || holdsForeignLog(m_disk, m_folder) || holdsTopicSettings(m_disk, m_folder))
        return false;

    const bool offsetsChanged = m_offsets.isStale();
    const CommittedOffsets before = m_offsets.offsets();
    load(false); // No repair yet: if the last line is unfinished, an editor may still be saving.
    if ((m_log || m_beingRead) && logChanged)
        announceLoad(event::TopicLoaded::Cause::LogEdited);
    if (m_log && offsetsChanged && (!m_offsets.isDamaged() || m_offsets.offsets() != before))
        announceLoad(event::TopicLoaded::Cause::OffsetsEdited);
    return true;
}

Result<void> PlainPartition::storeCommits(const TopicPartition& /*where*/, std::span<const CommitChange> changes,
                                          Durability durability)
{
    CommittedOffsets offsets = m_offsets.offsets();
    applyChanges(changes, offsets);
    return m_offsets.store(std::move(offsets), durability);
}

} // namespace minikafka
