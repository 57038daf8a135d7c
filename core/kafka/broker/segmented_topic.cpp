#include "core/kafka/broker/segmented_topic.h"

#include "core/base/text/text.h"
#include "core/kafka/broker/commit_store.h"
#include "core/kafka/broker/settings_file.h"
#include "core/kafka/log/segments/retention.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/replica_set.h"

#include <tuple>

namespace minikafka {

SegmentedTopic::SegmentedTopic(FileSystem& disk, const Path& folder, CommitStore& commits, const EventSink& events,
                               ReplicationContext* context)
    : Topic(disk, folder, folder.filename().string(), events)
    , m_commits(commits)
    , m_context(context)
    , m_settingsPath(folder / settingsFileName)
{
}

SegmentedTopic::SegmentedTopic(FileSystem& disk, Path folder, std::string name, TopicSettings settings,
                               CommitStore& commits, const EventSink& events)
    : Topic(disk, std::move(folder), std::move(name), events)
    , m_commits(commits)
    , m_isInternal(true)
    , m_settings(std::move(settings))
{
}

SegmentedTopic::SegmentedTopic(const SegmentedTopic& first, int number)
    : Topic(first.disk(), first.folder(), first.name(), first.events(), number)
    , m_commits(first.m_commits)
    , m_context(first.m_context)
{
}

void SegmentedTopic::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    const auto configured = m_log || m_replicas ? Result<void>{} : readSettings();
    if (!configured)
        matchPartitions(std::vector<Assignment>{m_assignment});
    noteLoad(configured ? openLog() : configured);
}

Result<void> SegmentedTopic::readSettings()
{
    if (m_isInternal || number() > 0)
        return {};
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    auto settings = loadSettingsFile(disk(), m_settingsPath);
    if (!settings && settings.error().code == ErrorCode::NotFound && disk().state(brokerFolderOf(folder(), 2)))
        return fail(
            ErrorCode::NotFound,
            R"(Its segments are there, but topic.json is missing. Write that again, with the right numbers, as in {"format_version": 1, "partitions": 1, "replicas": 3}, or delete the topic.)");
    if (!settings && settings.error().code == ErrorCode::NotFound)
        return fail(
            ErrorCode::NotFound,
            R"(Its segments are there, but topic.json is missing. Write {"format_version": 1} into that file, or delete the topic.)");
    if (!settings)
        return fail(settings.error());
    m_settings = std::move(settings->settings);
    matchPartitions(settings->assignments);
    return {};
}

SegmentedTopic& SegmentedTopic::other(std::size_t index) const
{
    return dynamic_cast<SegmentedTopic&>(*m_others.at(index));
}

void SegmentedTopic::matchPartitions(std::span<const Assignment> assignments)
{
    const auto count = static_cast<int>(assignments.size());
    for (; partitionCount() > count; m_others.pop_back()) {
        other(m_others.size() - 1).close();
        other(m_others.size() - 1).retire();
    }
    const std::size_t known = m_others.size();
    while (partitionCount() < count)
        m_others.push_back(std::make_shared<SegmentedTopic>(*this, partitionCount()));
    setAssignment(assignments.front());
    if (m_replicas)
        m_replicas->setConfig(LogConfig(m_settings));
    else if (m_log)
        m_log->setConfig(LogConfig(m_settings));
    for (std::size_t index = 0; index < m_others.size(); ++index) {
        other(index).m_settings = m_settings;
        const bool hasMoved = other(index).m_assignment != assignments[index + 1];
        other(index).matchPartitions(assignments.subspan(index + 1, 1));
        if (index >= known || hasMoved)
            other(index).load(m_mayRepair);
    }
}

Result<void> SegmentedTopic::openLog()
{
    if (auto known = m_logStart.load(); !known) {
        dropLog();
        return known;
    }
    if (m_assignment.size() > 1)
        return openReplicas();
    m_log.reset();
    // Opening a log cuts it at new damage, so the commits that follow the damage are saved first.
    const auto mayRepair = m_isInternal ? m_commits.readLog(m_mayRepair, reporter()) : m_mayRepair;
    auto log = mayRepair ? SegmentedLog::openAtLeastToRead(disk(), findPartition(), LogConfig(m_settings), *mayRepair,
                                                           reporter())
                         : fail(mayRepair.error());
    if (!log)
        return fail(log.error());
    m_log = std::move(*log);
    countLoad();
    return {};
}

Path SegmentedTopic::findPartition() const
{
    return m_isInternal ? partitionFolder(folder(), name(), number())
                        : findPartitionFolder(disk(), folder(), m_assignment.front(), number());
}

bool SegmentedTopic::refresh(Needs needs)
{
    if (needs == Needs::LogAndCommits)
        m_commits.refresh();
    if (m_isOver || (m_log && !m_replicas && m_log->offlineReason()))
        return true; // After a failed sync, reading the files again would only show us the page cache.
    const auto mark
        = number() > 0 ? Result<FileState>() : disk().state(m_isInternal ? findPartition() : m_settingsPath);
    if (!mark && mark.error().code == ErrorCode::NotFound && (m_isInternal || !hasLostItsSettings(disk(), folder())))
        return false;

    if (!mark)
        dropLog();
    if (m_log && !m_isInternal && mark != m_knownSettings)
        refreshSettings();
    if (m_replicas && m_replicas->refresh() && m_log)
        announce(event::TopicLoaded::Cause::SegmentsChanged);
    if (!m_log || (!m_replicas && m_log->isStale())) {
        load(m_mayRepair);
        if (m_log)
            announce(event::TopicLoaded::Cause::SegmentsChanged);
    }
    return true;
}

void SegmentedTopic::refreshSettings()
{
    const TopicSettings before = m_settings;
    const int partitionsBefore = partitionCount();
    if (const auto read = readSettings(); !read)
        return reporter()(read.error().message + " The settings stay as they were.");
    if (partitionCount() != partitionsBefore)
        reporter()(concat("Its topic.json now names ", counted(partitionCount(), "partition"),
                          ". No folder was made or removed for that."));
    SettingChanges changes = asChanges(m_settings);
    for (const auto& [setting, value] : before) {
        if (changes[setting] == value)
            changes.erase(setting);
    }
    if (!changes.empty())
        tell(event::SettingsChanged{changes});
}

Result<void> SegmentedTopic::changeSettings(const SettingChanges& changes, std::optional<Origin> origin)
{
    auto changed = withChanges(m_settings, changes);
    Result<void> stored = changed ? Result<void>{} : fail(changed.error());
    // A higher minimum can stop the watermarks where they are, which after a crash only the controller's files say.
    for (std::size_t index = 0; stored && m_replicas && index <= m_others.size(); ++index) {
        SegmentedTopic& partition = index == 0 ? *this : other(index - 1);
        partition.allowWriting();
        if (partition.m_replicas && changes.contains("min.insync.replicas"))
            stored = partition.m_replicas->storeWatermark();
    }
    if (stored = stored ? storeSettings(disk(), m_settingsPath, *changed, assignments()) : stored; !stored)
        return stored;
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    m_settings = std::move(*changed);
    if (origin)
        events()({*origin, {name()}, {}, event::SettingsChanged{changes}});
    matchPartitions(assignments());
    return {};
}

void SegmentedTopic::close()
{
    if (m_replicas)
        m_replicas->close();
    else if (m_log && checkOnline() && m_log->isWritable() && !m_log->isStale())
        std::ignore = m_log->close(); // If this fails, the next start has more to read.
}

void SegmentedTopic::crash()
{
    if (m_isInternal)
        m_commits.forgetAll();
    m_log.reset();
    if (m_replicas)
        m_replicas->crashLeader();
}

void SegmentedTopic::retire()
{
    dropLog();
    m_isOver = true;
    markDeleted();
    for (std::size_t index = 0; index < m_others.size(); ++index)
        other(index).retire();
}

void SegmentedTopic::goOffline(const Error& cause)
{
    m_isOver = true;
    noteLoad(fail(offlineError(cause)));
}

Result<std::shared_ptr<SegmentedLog>> SegmentedTopic::writableLog()
{
    if (checkOnline() && !m_log->isWritable())
        load(true);
    if (auto online = checkLeader(); !online)
        return fail(online.error());
    if (auto ready = m_replicas ? m_replicas->prepareLeader() : Result<void>{}; !ready)
        return fail(ready.error());
    if (!m_log->isWritable())
        return fail(ErrorCode::DiskFull,
                    concat("Topic ", name(), " must be recovered first, but the disk is full or read-only."));
    // An unclean election, or a lost file, can leave the log ending before its start. New records must not be hidden.
    if (auto moved
        = m_logStart.offset() > m_log->logEndOffset() ? m_logStart.moveTo(m_log->logEndOffset()) : Result<void>{};
        !moved)
        return fail(moved.error());
    return m_log;
}

Result<AppendResult> SegmentedTopic::append(std::span<const Payload> batch, TimestampMs now, Packing packing)
{
    const auto log = writableLog();
    if (!log)
        return fail(log.error());
    return (*log)->append(batch, now, packing);
}

Result<AppendResult> SegmentedTopic::appendPacked(std::string& batch)
{
    const auto log = writableLog();
    return log ? (*log)->appendBatches(batch) : fail(log.error());
}

Result<void> SegmentedTopic::startLogAt(Offset offset)
{
    auto done = m_logStart.moveTo(offset);
    while (done && m_log->logStartOffset() < offset && m_log->infoOf(0).offsets.end <= offset)
        done = expireOldestSegment(*m_log);
    if (m_replicas)
        m_replicas->followLeader();
    return done;
}

Result<void> SegmentedTopic::checkRecords(std::span<const Payload> batch) const
{
    if (m_log->config().compacts && std::any_of(batch.begin(), batch.end(), [](const Payload& it) { return !it.key; }))
        return fail(ErrorCode::InvalidArgument,
                    concat(name(), " is compacted (cleanup.policy), so every record needs a key. Nothing was stored."));
    return Topic::checkRecords(batch);
}

bool SegmentedTopic::isDueForSync() const
{
    return m_log && m_log->unsyncedRecords() >= m_log->config().flushMessages;
}

const CommittedOffsets& SegmentedTopic::committed() const
{
    return m_commits.offsetsOn(name(), number());
}

Result<void> SegmentedTopic::storeChanges(std::span<const CommitChange> changes, Durability durability)
{
    return m_commits.store(name(), changes, durability, number());
}

PartitionInfo SegmentedTopic::partition() const
{
    PartitionInfo partition = Topic::partition();
    if (m_log) {
        partition.segmentCount = std::ssize(m_log->segments());
        partition.batchCount = m_log->batchCount();
        partition.activeSegment = m_log->active().baseOffset();
    }
    if (!m_isInternal)
        describeReplicas(partition);
    if (m_log && m_logStart.offset() > partition.logStartOffset) {
        partition.logStartOffset
            = std::max(std::min(m_logStart.offset(), partition.highWatermark), partition.logStartOffset);
        partition.recordCount -= m_logStart.hiddenIn(*m_log);
    }
    return partition;
}

TopicInfo SegmentedTopic::info() const
{
    TopicInfo info = Topic::info();
    info.format = "segments";
    info.settings = m_settings;
    info.isInternal = m_isInternal;
    for (const auto& partition : m_others) {
        info.partitions.push_back(partition->partition());
        if (!info.partitions.back().isOffline)
            info.offlineReason.reset(); // A topic is offline only if all of it is.
    }
    return info;
}

} // namespace minikafka
