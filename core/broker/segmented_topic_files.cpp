// Making a topic's folders and removing them. topic.json comes last and goes first, so that a crash leaves a whole
// topic or none.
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

Path SegmentedTopic::partitionFolder(const Path& brokerFolder, const std::string& topic, int number)
{
    return brokerFolder / concat(topic, "-", number);
}

Result<void> SegmentedTopic::createFiles(FileSystem& disk, const Path& folder, const TopicSettings& settings,
                                         const ReportProblem& report, int partitions)
{
    if (auto cleared = setOrphansAside(disk, folder, report); !cleared)
        return cleared;
    const Path broker = folder / brokerFolderName;
    Result<void> done;
    for (int number = 0; done && number < partitions; ++number)
        done = SegmentedLog::createFiles(disk, partitionFolder(broker, folder.filename().string(), number));
    for (const Path& parent : {broker, folder, folder.parent_path()})
        done = done ? disk.syncFolder(parent) : done;
    if (done)
        done = storeSettings(disk, folder / settingsFileName, settings,
                             partitions); // Last: this is what makes it a topic.
    if (!done) {
        std::ignore = disk.remove(folder / settingsFileName);
        if (!disk.state(folder / settingsFileName) && disk.list(folder) && disk.syncFolder(folder)
            && removeSegments(disk, broker))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

/// Here too topic.json comes last. A folder that a crash has left is taken over; so is one with records in it.
Result<void> SegmentedTopic::addPartitions(int count)
{
    const Path broker = folder() / brokerFolderName;
    Result<void> done;
    for (int added = partitionCount(); done && added < count; ++added) {
        const Path path = partitionFolder(broker, name(), added);
        const auto names = disk().list(path).value_or(std::vector<std::string>{});
        const bool hasRecords = std::any_of(names.begin(), names.end(), [&](const std::string& it) {
            return baseOffsetOf(it) > 0
                   || (baseOffsetOf(it) && disk().state(path / it).value_or(FileState{}).sizeBytes > 0);
        });
        done = hasRecords ? done : SegmentedLog::createFiles(disk(), path);
    }
    if (done)
        done = disk().syncFolder(broker);
    if (done)
        done = storeSettings(disk(), m_settingsPath, m_settings, count);
    return done ? readSettings() : done;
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
    retire();
    if (disk().syncFolder(folder()) && removeSegments(disk(), folder() / brokerFolderName)
        && disk().syncFolder(folder()))
        std::ignore = disk().remove(folder() / deletedFileName);
    std::ignore = disk().remove(folder());
    return {};
}

} // namespace minikafka
