// Making a topic's folders and removing them. topic.json comes last and goes first, so that a crash leaves a whole
// topic or none.
#include "core/broker/commit_store.h"
#include "core/broker/placement.h"
#include "core/broker/plain_topic.h"
#include "core/broker/settings_file.h"
#include "core/replicas/partition_folder.h"
#include "core/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

/// What topic.json becomes while its segments are being removed, so that a crash does not leave them looking lost.
constexpr std::string_view deletedFileName = "topic.json.deleted";

/// One empty segment at 0 is what a crash leaves of a partition that was never made.
bool hasRecords(FileSystem& disk, const Path& partition)
{
    return std::ranges::any_of(disk.list(partition).value_or(std::vector<std::string>{}), [&](const std::string& name) {
        const auto base = baseOffsetOf(name);
        return base && (*base > 0 || disk.state(partition / name).value_or(FileState{}).sizeBytes > 0);
    });
}

/// Those of the brokers, and the controller's, as far as they exist.
std::vector<Path> partsOf(FileSystem& disk, const Path& folder)
{
    std::vector<Path> parts{controllerFolderOf(folder)};
    for (int broker = 1; broker <= maxBrokers; ++broker)
        parts.push_back(brokerFolderOf(folder, broker));
    std::erase_if(parts, [&](const Path& it) { return !disk.state(it); });
    return parts;
}

Result<void> removeParts(FileSystem& disk, const Path& folder)
{
    const Path controller = controllerFolderOf(folder);
    Result<void> done;
    for (const std::string& name : disk.list(controller).value_or(std::vector<std::string>{}))
        done = done && (name.starts_with("partition-") || name.starts_with("log-start-"))
                   ? disk.remove(controller / name)
                   : done;
    for (const Path& part : partsOf(disk, folder))
        done = done ? SegmentedTopic::removeSegments(disk, part) : done;
    return done;
}

/// Makes each copy that `assignments` have and `existing` have not. A folder with records in it is taken over.
Result<void> createCopies(FileSystem& disk, const Path& folder, const std::vector<Assignment>& assignments,
                          const std::vector<Assignment>& existing)
{
    Result<void> done;
    BrokerSet used;
    for (std::size_t number = 0; number < assignments.size(); ++number) {
        const BrokerSet had = number < existing.size() ? BrokerSet(existing[number]) : BrokerSet{};
        for (const int broker : (BrokerSet(assignments[number]) - had).list()) {
            const Path path = SegmentedTopic::partitionFolder(brokerFolderOf(folder, broker),
                                                              folder.filename().string(), static_cast<int>(number));
            done = !done || hasRecords(disk, path) ? done : SegmentedLog::createFiles(disk, path);
            used.add(broker);
        }
    }
    for (const int broker : used.list())
        done = done ? disk.syncFolder(brokerFolderOf(folder, broker)) : done;
    return done ? disk.syncFolder(folder) : done;
}

} // namespace

bool SegmentedTopic::hasLostItsSettings(FileSystem& disk, const Path& folder)
{
    if (!disk.state(folder) || PlainTopic::isTopicFolder(disk, folder) || disk.state(folder / deletedFileName))
        return false;
    for (const Path& part : partsOf(disk, folder)) {
        for (const std::string& partition : disk.list(part).value_or(std::vector<std::string>{})) {
            if (hasRecords(disk, part / partition))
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
    return createFiles(disk, folder, settings, report,
                       std::vector(static_cast<std::size_t>(partitions), Assignment{brokerId}));
}

Result<void> SegmentedTopic::createFiles(FileSystem& disk, const Path& folder, const TopicSettings& settings,
                                         const ReportProblem& report, const std::vector<Assignment>& assignments)
{
    if (auto cleared = setOrphansAside(disk, folder, report); !cleared)
        return cleared;

    auto done = createCopies(disk, folder, assignments, {});
    if (done)
        done = disk.syncFolder(folder.parent_path());
    if (done) // Last: this is what makes it a topic.
        done = storeSettings(disk, folder / settingsFileName, settings, assignments);
    if (!done) {
        std::ignore = disk.remove(folder / settingsFileName);
        if (!disk.state(folder / settingsFileName) && disk.list(folder) && disk.syncFolder(folder)
            && removeParts(disk, folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

Result<void> SegmentedTopic::addPartitions(int count)
{
    if (!m_context)
        return grow(std::vector(static_cast<std::size_t>(count), m_assignment));
    return grow(placePartitions(m_context->roster, assignments(), count, static_cast<int>(m_assignment.size())));
}

/// Here too topic.json comes last.
Result<void> SegmentedTopic::grow(const std::vector<Assignment>& wanted)
{
    auto done = createCopies(disk(), folder(), wanted, assignments());
    if (done)
        done = storeSettings(disk(), m_settingsPath, m_settings, wanted);
    return done ? readSettings() : done;
}

Result<void> SegmentedTopic::setOrphansAside(FileSystem& disk, const Path& folder, const ReportProblem& report)
{
    if (disk.state(folder / deletedFileName) && removeParts(disk, folder))
        std::ignore = disk.remove(folder / deletedFileName); // That finishes a deletion that was cut short.

    for (const Path& part : partsOf(disk, folder)) {
        const Path aside = freeName(disk, part, "old");
        if (auto renamed = disk.rename(part, aside); !renamed)
            return renamed;
        if (part != controllerFolderOf(folder))
            report(concat("Its folder held segments from before, with no topic.json. They are now in ",
                          aside.filename().string(), "."));
    }
    return {};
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
            const bool isOurs = baseOffsetOf(name.substr(0, name.find('.')), "")
                                || name.starts_with(Checkpoint::fileName) || name.starts_with(LeaderEpochs::fileName);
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
    if (disk().syncFolder(folder()) && removeParts(disk(), folder()) && disk().syncFolder(folder()))
        std::ignore = disk().remove(folder() / deletedFileName);
    std::ignore = disk().remove(folder());
    return {};
}

} // namespace minikafka
