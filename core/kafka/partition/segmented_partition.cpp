#include "core/kafka/partition/segmented_partition.h"

#include "core/kafka/partition/state_file.h"

namespace minikafka {

void SegmentedPartition::configure(const TopicSettings& settings, int partitionCount)
{
    const auto ifSeveral = [](int count) { return count > 1 ? std::optional(count) : std::nullopt; };
    setTopicOptions({TopicFormat::Segments, asChanges(settings), ifSeveral(partitionCount),
                     ifSeveral(static_cast<int>(placement().current.size()))});
    m_config = LogConfig(settings);
    if (m_log)
        m_log->setConfig(m_config);
}

void SegmentedPartition::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    if (m_hasTopicError)
        return;
    const auto loaded = loadLogStart().then([&] { return openLog(mayRepair); });
    if (!loaded)
        closeLog();
    noteLoad(loaded);
}

Result<void> SegmentedPartition::openLog(bool mayRepair)
{
    return openLogIn(findPartitionFolder(m_disk, m_topicFolder, assignment().front(), where().partition), mayRepair);
}

Result<void> SegmentedPartition::openLogIn(const Path& folder, bool mayRepair)
{
    m_log.reset();
    auto opened = SegmentedLog::openAtLeastToRead(m_disk, folder, m_config, mayRepair, reporter());
    if (!opened)
        return fail(opened.error());
    setLog(std::move(*opened));

    // A client that has read a batch of some epoch ignores a leader with a lower one, so we go on in the last batch's.
    std::ignore = m_log->walk(m_log->logEndOffset() - 1, [this](const StoredBatch& last) {
        m_epoch = last.isSound() ? std::max(m_epoch, last.header.leaderEpoch) : m_epoch;
        return false;
    });
    return {};
}

void SegmentedPartition::setLog(std::shared_ptr<SegmentedLog> log)
{
    if (log != m_log)
        noteNewLog();
    if (log && log != m_log && !log->transactions().open().empty())
        context().foundOpenTransactions(where());
    m_log = std::move(log);
}

bool SegmentedPartition::refresh(Needs needs)
{
    if (needs == Needs::LogAndCommits)
        commits().storage().refreshCommits();
    if (hasFailed())
        return true;
    const bool hasChanged = refreshLog();
    const bool wasClosed = !m_log;
    if (wasClosed)
        load(m_mayRepair);
    if (m_log && (hasChanged || wasClosed))
        announceLoad(event::TopicLoaded::Cause::SegmentsChanged);
    return true;
}

bool SegmentedPartition::refreshLog()
{
    const bool isStale = m_log && m_log->isStale();
    if (isStale)
        m_log.reset(); // refresh() opens it again.
    return isStale;
}

void SegmentedPartition::close()
{
    if (m_log && checkOnline() && m_log->isWritable() && !m_log->isStale())
        std::ignore = m_log->close(); // If this fails, the next start has more to read.
}

void SegmentedPartition::setTopicError(const std::optional<Error>& error)
{
    m_hasTopicError = error.has_value();
    if (!error)
        return;
    closeLog();
    noteLoad(fail(*error));
}

void SegmentedPartition::goOffline(const Error& cause)
{
    m_isOver = true;
    noteLoad(fail(offlineError(cause)));
}

void SegmentedPartition::retire()
{
    closeLog();
    m_isOver = true;
    markDeleted();
}

Result<std::shared_ptr<SegmentedLog>> SegmentedPartition::writableSegments()
{
    const auto ready = prepareToAppend();
    return ready ? Result<std::shared_ptr<SegmentedLog>>(m_log) : fail(ready.error());
}

Result<int> SegmentedPartition::prepareToAppend()
{
    if (checkOnline() && !m_log->isWritable())
        load(true); // Its recovery has waited until now.
    if (auto served = checkLeader(); !served)
        return fail(served.error());
    if (!m_log->isWritable())
        return fail(ErrorCode::DiskFull, "Topic ", where().topic,
                    " must be recovered first, but the disk is full or read-only.");
    // After an unclean election or a lost file, the log can end before its start. New records must not be hidden.
    const Offset end = m_log->logEndOffset();
    if (auto moved = m_logStart > end ? moveLogStart(end) : Result<void>{}; !moved)
        return fail(moved.error());
    return m_epoch;
}

Result<void> SegmentedPartition::deleteRecordsBefore(Offset offset)
{
    auto done = moveLogStart(offset);
    while (done && m_log->logStartOffset() < offset && m_log->infoOf(0).offsets.end <= offset)
        done = m_log->removeOldestSegment();
    return done;
}

Result<void> SegmentedPartition::loadLogStart()
{
    m_logStart = 0;
    if (!m_disk.state(m_logStartFile))
        return {};
    const auto file = loadStateFile(m_disk, m_logStartFile);
    if (!file)
        return fail(file.error());
    const auto offset = numberIn(*file, "log_start_offset", 0);
    if (!offset)
        return fail(ErrorCode::Corrupt, m_logStartFile.filename().string() + " has no log_start_offset.");
    m_logStart = *offset;
    return {};
}

Result<void> SegmentedPartition::moveLogStart(Offset offset)
{
    auto done = m_disk.makeFolder(m_logStartFile.parent_path());
    done = done.then([this] { return m_disk.syncFolder(m_topicFolder); });
    if (done)
        done = storeStateFile(m_disk, m_logStartFile, {{"log_start_offset", offset}}, Durability::Synced);
    if (done)
        m_logStart = offset;
    return done;
}

std::int64_t SegmentedPartition::hiddenRecords() const
{
    const Offset start = m_log->logStartOffset();
    const Offset end = std::min(m_logStart, m_log->logEndOffset());
    if (end <= start || m_log->recordCount() == m_log->logEndOffset() - start)
        return std::max<Offset>(end - start, 0);

    // The log has gaps, so the records must be counted one by one.
    if (const std::tuple key(start, end, m_log->revision()); std::exchange(m_countedFor, key) != key) {
        m_hidden = 0;
        std::ignore = m_log->walk(start, [&](StoredBatch batch) {
            std::ignore = batch.unpack([&](const RecordView& record) {
                m_hidden += record.offset < end ? 1 : 0;
                return true;
            });
            return batch.offsets.end < end;
        });
    }
    return m_hidden;
}

Result<void> SegmentedPartition::checkLeader() const
{
    if (auto online = checkOnline(); !online || !isBrokerStopped())
        return online;
    return offline(concat("Its only replica is on Broker ", assignment().front(), ", which is stopped."));
}

void SegmentedPartition::describeLeader(PartitionInfo& info) const
{
    info.leaderEpoch = m_epoch;
    if (isBrokerStopped())
        return;
    info.leader = assignment().front();
    info.inSync = {assignment().front()};
}

PartitionInfo SegmentedPartition::info() const
{
    PartitionInfo info = Partition::info();
    info.replicas = assignment();
    info.adding = placement().adding();
    info.removing = placement().removing();
    if (!info.replicas.empty()) {
        describeLeader(info);
        info.isOffline = info.isOffline || !info.leader;
    }
    if (!m_log)
        return info;
    info.segmentCount = std::ssize(m_log->segments());
    info.batchCount = m_log->batchCount();
    info.activeSegment = m_log->active().baseOffset();
    info.markerCount = m_log->transactions().markerCount();
    if (const auto unstable = m_log->transactions().firstUnstableOffset(info.highWatermark);
        unstable < info.highWatermark)
        info.firstUnstableOffset = unstable;
    if (m_logStart > info.logStartOffset) {
        info.logStartOffset = std::max(std::min(m_logStart, info.highWatermark), info.logStartOffset);
        info.recordCount -= hiddenRecords();
    }
    return info;
}

} // namespace minikafka
