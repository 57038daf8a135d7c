#include "core/broker/segmented_topic.h"

#include "core/broker/commit_store.h"
#include "core/broker/plain_topic.h"
#include "core/broker/settings_file.h"
#include "core/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

/// What topic.json becomes while its segments are being removed, so that a crash does not leave them looking lost.
constexpr std::string_view deletedFileName = "topic.json.deleted";

} // namespace

bool SegmentedTopic::hasLostItsSettings(FileSystem& disk, const Path& folder)
{
    const auto partitions = disk.list(folder / brokerFolderName);
    if (!partitions || PlainTopic::isTopicFolder(disk, folder) || disk.state(folder / deletedFileName))
        return false;
    for (const std::string& partition : *partitions) {
        const Path path = folder / brokerFolderName / partition;
        for (const std::string& name : disk.list(path).value_or(std::vector<std::string>{})) {
            // One empty segment at 0 is what a crash leaves of a topic that was never made.
            if (const auto base = baseOffsetOf(name);
                base && (*base > 0 || disk.state(path / name).value_or(FileState{}).sizeBytes > 0))
                return true;
        }
    }
    return false;
}

Path SegmentedTopic::partitionFolder(const Path& brokerFolder, const std::string& topic)
{
    return brokerFolder / (topic + "-0");
}

Result<void> SegmentedTopic::createFiles(FileSystem& disk, const Path& folder, const TopicSettings& settings,
                                         const ReportProblem& report)
{
    if (auto cleared = setOrphansAside(disk, folder, report); !cleared)
        return cleared;
    const Path broker = folder / brokerFolderName;
    auto done = SegmentedLog::createFiles(disk, partitionFolder(broker, folder.filename().string()));
    for (const Path& parent : {broker, folder, folder.parent_path()})
        done = done ? disk.syncFolder(parent) : done;
    if (done)
        done = storeSettings(disk, folder / settingsFileName, settings); // Last: this is what makes it a topic.
    if (!done) {
        std::ignore = disk.remove(folder / settingsFileName);
        if (!disk.state(folder / settingsFileName) && disk.list(folder) && disk.syncFolder(folder)
            && removeSegments(disk, broker))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

Result<void> SegmentedTopic::setOrphansAside(FileSystem& disk, const Path& folder, const ReportProblem& report)
{
    const Path broker = folder / brokerFolderName;
    if (disk.state(folder / deletedFileName) && removeSegments(disk, broker))
        std::ignore = disk.remove(folder / deletedFileName); // That finishes a deletion that was cut short.
    if (!disk.state(broker))
        return {};
    const Path aside = freeName(disk, broker, "old");
    auto renamed = disk.rename(broker, aside);
    if (renamed)
        report(concat("Its folder held segments from before, with no topic.json. They are now in ",
                      aside.filename().string(), "."));
    return renamed;
}

Result<void> SegmentedTopic::removeSegments(FileSystem& disk, const Path& brokerFolder)
{
    // If a folder has to stay, a power cut must not bring back what was in it.
    const auto removeOrSync
        = [&](const Path& folder) { return disk.remove(folder) ? Result<void>{} : disk.syncFolder(folder); };
    const std::vector<std::string> none;
    for (const std::string& partition : disk.list(brokerFolder).value_or(none)) {
        const auto names = disk.list(brokerFolder / partition);
        for (const std::string& name : names.value_or(none)) {
            const bool isOurs
                = baseOffsetOf(name.substr(0, name.find('.')), "") || name.starts_with(Checkpoint::fileName);
            if (auto removed = isOurs ? disk.remove(brokerFolder / partition / name) : Result<void>{}; !removed)
                return removed;
        }
        if (auto tidied = names ? removeOrSync(brokerFolder / partition) : Result<void>{}; !tidied)
            return tidied;
    }
    return disk.list(brokerFolder) ? removeOrSync(brokerFolder) : Result<void>{};
}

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

void SegmentedTopic::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    const auto configured = m_log ? Result<void>{} : readSettings();
    noteLoad(configured ? openLog() : configured);
}

Result<void> SegmentedTopic::readSettings()
{
    if (m_isInternal)
        return {};
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    auto settings = loadSettings(disk(), m_settingsPath);
    if (!settings && settings.error().code == ErrorCode::NotFound)
        return fail(
            ErrorCode::NotFound,
            R"(Its segments are there, but topic.json is missing. Write {"format_version": 1} into that file, or delete the topic.)");
    if (!settings)
        return fail(settings.error());
    m_settings = std::move(*settings);
    return {};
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
    Path usual = partitionFolder(broker, name());
    if (m_isInternal || disk().state(usual))
        return usual;
    auto names = disk().list(broker).value_or(std::vector<std::string>{});
    std::erase_if(names, [](const std::string& it) { return !it.ends_with("-0"); });
    return names.size() == 1 ? broker / names.front() : usual;
}

bool SegmentedTopic::refresh(Needs needs)
{
    if (needs == Needs::LogAndCommits)
        m_commits.refresh();
    if (m_isOver || (m_log && m_log->offlineReason()))
        return true; // After a failed sync, reading the files again would only show us the page cache.
    const auto mark = disk().state(m_isInternal ? findPartition() : m_settingsPath);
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
    if (const auto read = readSettings(); !read)
        return reporter()(read.error().message + " The settings stay as they were.");
    m_log->setConfig(LogConfig(m_settings));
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
    if (auto stored = changed ? storeSettings(disk(), m_settingsPath, *changed) : fail(changed.error()); !stored)
        return stored;
    m_knownSettings = disk().state(m_settingsPath).value_or(FileState{});
    m_settings = std::move(*changed);
    m_log->setConfig(LogConfig(m_settings));
    return {};
}

Result<void> SegmentedTopic::removeFiles()
{
    // What we cannot understand we do not delete.
    const bool hasSettings = disk().state(m_settingsPath).has_value();
    if (!m_log && hasSettings && !readSettings())
        return checkOnline();
    // The commits go first: were they left behind by a crash, they would point into the next log of this name. Then any
    // plain files, which would be a topic again without topic.json. Then that, which is the moment of deletion.
    auto done = m_commits.replace(name(), {});
    if (done)
        done = PlainTopic::removeFilesIn(disk(), folder());
    if (done)
        done = hasSettings ? disk().rename(m_settingsPath, folder() / deletedFileName)
                           : replaceFile(disk(), folder() / deletedFileName, "", Durability::Written);
    if (!done)
        return done;
    m_log.reset();
    m_isOver = true;
    markDeleted();
    if (disk().syncFolder(folder()) && removeSegments(disk(), folder() / brokerFolderName)
        && disk().syncFolder(folder()))
        std::ignore = disk().remove(folder() / deletedFileName);
    std::ignore = disk().remove(folder());
    return {};
}

void SegmentedTopic::close()
{
    if (m_log && checkOnline() && m_log->isWritable() && !m_log->isStale())
        std::ignore = m_log->close(); // If this fails, the next start has more to read.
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
    if ((*log)->config().compacts && std::any_of(batch.begin(), batch.end(), [](const Payload& it) { return !it.key; }))
        return fail(ErrorCode::InvalidArgument,
                    concat(name(), " is compacted (cleanup.policy), so every record needs a key. Nothing was stored."));
    return (*log)->append(batch, now, packing);
}

bool SegmentedTopic::isDueForSync() const
{
    return m_log && m_log->unsyncedRecords() >= m_log->config().flushMessages;
}

const CommittedOffsets& SegmentedTopic::committed() const
{
    return m_commits.offsetsOn(name());
}

Result<void> SegmentedTopic::storeChanges(std::span<const CommitChange> changes, Durability durability)
{
    return m_commits.store(name(), changes, durability);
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
    return info;
}

} // namespace minikafka
