#include "core/kafka/topics/plain_partition.h"

#include "core/kafka/topics/own_files.h"

namespace minikafka {

void PlainPartition::load(bool mayRepair)
{
    const auto loaded = loadFiles();
    if (!loaded)
        m_log.reset();
    noteLoad(loaded);
    if (loaded && mayRepair)
        std::ignore = m_log->cutTornTail(); // If the disk is full, the next append tries again.
}

Result<void> PlainPartition::loadFiles()
{
    if (!m_log || m_log->isStale()) {
        m_log.reset(); // Close the old log first, so that two indexes are never in memory together.
        if (auto opened = assignOrFail(m_log, PlainLog::open(m_disk, m_folder / plainLogFileName, reporter())); !opened)
            return opened;
        noteNewLog();
    }
    return m_offsets.isStale() ? m_offsets.load() : Result<void>{};
}

bool PlainPartition::refresh(Needs needs)
{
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
    if (m_log && logChanged)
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
