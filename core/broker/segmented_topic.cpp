#include "core/broker/segmented_topic.h"

#include "core/broker/commit_store.h"
#include "core/broker/settings_file.h"
#include "core/text/text.h"

#include <tuple>

namespace minikafka {

SegmentedTopic::SegmentedTopic(FileSystem& disk, const Path& folder, CommitStore& commits, const EventSink& events)
    : Topic(disk, folder, folder.filename().string(), events)
    , m_commits(commits)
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
{
}

void SegmentedTopic::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    const auto configured = m_log ? Result<void>{} : readSettings();
    if (!configured)
        matchPartitions(1);
    noteLoad(configured ? openLog() : configured);
}

Result<void> SegmentedTopic::readSettings()
{
    if (m_isInternal || number() > 0)
        return {};
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    auto settings = loadSettingsFile(disk(), m_settingsPath);
    if (!settings && settings.error().code == ErrorCode::NotFound)
        return fail(
            ErrorCode::NotFound,
            R"(Its segments are there, but topic.json is missing. Write {"format_version": 1} into that file, or delete the topic.)");
    if (!settings)
        return fail(settings.error());
    m_settings = std::move(settings->settings);
    matchPartitions(settings->partitions);
    return {};
}

SegmentedTopic& SegmentedTopic::other(std::size_t index) const
{
    return dynamic_cast<SegmentedTopic&>(*m_others.at(index));
}

void SegmentedTopic::matchPartitions(int count)
{
    for (; partitionCount() > count; m_others.pop_back()) {
        other(m_others.size() - 1).close();
        other(m_others.size() - 1).retire();
    }
    const std::size_t known = m_others.size();
    while (partitionCount() < count)
        m_others.push_back(std::make_shared<SegmentedTopic>(*this, partitionCount()));
    if (m_log)
        m_log->setConfig(LogConfig(m_settings));
    for (std::size_t index = 0; index < m_others.size(); ++index) {
        other(index).m_settings = m_settings;
        other(index).matchPartitions(1);
        if (index >= known)
            other(index).load(m_mayRepair);
    }
}

Result<void> SegmentedTopic::openLog()
{
    m_log.reset();
    const LogConfig config(m_settings);
    auto log = SegmentedLog::open(disk(), findPartition(), config, m_mayRepair, reporter());
    // Recovery needs room for what it sets aside. Without it, what is sound can still be read.
    if (!log && m_mayRepair && (log.error().code == ErrorCode::DiskFull || log.error().code == ErrorCode::ReadOnly))
        log = SegmentedLog::open(disk(), findPartition(), config, false, reporter());
    if (!log)
        return fail(log.error());
    m_log = std::move(*log);
    countLoad();
    return {};
}

/// If somebody has renamed the topic's folder, the partition's still has the old name.
Path SegmentedTopic::findPartition() const
{
    const Path broker = m_isInternal ? folder() : folder() / brokerFolderName;
    Path usual = partitionFolder(broker, name(), number());
    if (m_isInternal || disk().state(usual))
        return usual;
    auto names = disk().list(broker).value_or(std::vector<std::string>{});
    std::erase_if(names, [this](const std::string& it) { return !it.ends_with(concat("-", number())); });
    return names.size() == 1 ? broker / names.front() : usual;
}

bool SegmentedTopic::refresh(Needs needs)
{
    if (needs == Needs::LogAndCommits)
        m_commits.refresh();
    if (m_isOver || (m_log && m_log->offlineReason()))
        return true; // After a failed sync, reading the files again would only show us the page cache.
    const auto mark
        = number() > 0 ? Result<FileState>() : disk().state(m_isInternal ? findPartition() : m_settingsPath);
    if (!mark && mark.error().code == ErrorCode::NotFound && (m_isInternal || !hasLostItsSettings(disk(), folder())))
        return false;

    if (!mark)
        m_log.reset();
    if (m_log && !m_isInternal && mark != m_knownSettings)
        refreshSettings();
    if (!m_log || m_log->isStale()) {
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

Result<void> SegmentedTopic::changeSettings(const SettingChanges& changes)
{
    auto changed = withChanges(m_settings, changes);
    if (auto stored
        = changed ? storeSettings(disk(), m_settingsPath, *changed, partitionCount()) : fail(changed.error());
        !stored)
        return stored;
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    m_settings = std::move(*changed);
    matchPartitions(partitionCount());
    return {};
}

void SegmentedTopic::close()
{
    if (m_log && checkOnline() && m_log->isWritable() && !m_log->isStale())
        std::ignore = m_log->close(); // If this fails, the next start has more to read.
}

void SegmentedTopic::retire()
{
    m_log.reset();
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
    if (auto online = checkOnline(); !online)
        return fail(online.error());
    if (!m_log->isWritable())
        return fail(ErrorCode::DiskFull,
                    concat("Topic ", name(), " must be recovered first, but the disk is full or read-only."));
    return m_log;
}

Result<AppendResult> SegmentedTopic::append(std::span<const Payload> batch, TimestampMs now, Packing packing)
{
    const auto log = writableLog();
    if (!log)
        return fail(log.error());
    return (*log)->append(batch, now, packing);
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
    partition.leader = m_isInternal ? std::nullopt : std::optional(brokerId);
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
