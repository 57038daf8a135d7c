// Making a topic's folders and removing them. topic.json comes last and goes first, so that a crash leaves a whole
// topic or none.
#include "core/base/text/text.h"
#include "core/kafka/broker/commit_store.h"
#include "core/kafka/broker/own_files.h"
#include "core/kafka/broker/placement.h"
#include "core/kafka/broker/plain_topic.h"
#include "core/kafka/broker/settings_file.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/state_file.h"

#include <tuple>

namespace minikafka {
namespace {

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
    if (!disk.state(folder) || disk.state(folder / settingsFileName) || disk.state(folder / deletionMark))
        return false;
    for (const Path& part : partsOf(disk, folder)) {
        for (const Path& partition : contentsOf(disk, part).partitionFolders) {
            if (hasRecords(disk, partition))
                return !holdsPlainTopic(disk, folder); // Else they are from a conversion that was cut short.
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
            && removeFilesIn(disk, folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

Result<void> SegmentedTopic::addPartitions(int count)
{
    if (!m_context)
        return grow(std::vector(static_cast<std::size_t>(count), m_assignment));
    return grow(placePartitions(m_context->registry, assignments(), count, static_cast<int>(m_assignment.size())));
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
    std::vector<Path> orphans;
    for (const Path& part : partsOf(disk, folder)) {
        const FolderContents contents = contentsOf(disk, part);
        if (!disk.list(part))
            return isInTheWay(part);
        if (contents.ownFiles.empty())
            continue; // Our files can lie beside whatever is there.
        if (!contents.foreign.empty())
            return isInTheWay(contents.foreign.front());
        for (const Path& file : part == controllerFolderOf(folder) ? contents.ownFiles : std::vector<Path>{}) {
            if (file.extension() == ".json" && !StateFile::load(disk, file))
                return isInTheWay(file);
        }
        orphans.push_back(part);
    }

    for (const Path& part : orphans) {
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
    if (!disk.list(brokerFolder))
        return {};
    FolderContents contents = contentsOf(disk, brokerFolder);
    Result<void> done;
    for (const Path& file : contents.ownFiles)
        done = done ? disk.remove(file) : done;
    // If a folder has to stay, a power cut must not bring back what was in it.
    contents.partitionFolders.push_back(brokerFolder);
    for (const Path& folder : contents.partitionFolders)
        done = !done || disk.remove(folder) ? done : disk.syncFolder(folder);
    return done;
}

Result<void> SegmentedTopic::removeFilesIn(FileSystem& disk, const Path& folder)
{
    Result<void> done;
    for (const Path& part : partsOf(disk, folder))
        done = done ? removeSegments(disk, part) : done;
    return done;
}

Result<void> SegmentedTopic::markForDeletion()
{
    // What we cannot understand we do not delete.
    const bool hasSettings = disk().state(m_settingsPath).has_value();
    if (!m_log && hasSettings && !readSettings())
        return checkOnline();
    // A conversion that was cut short may have left the plain files. Without topic.json they would be a topic again.
    auto done = PlainTopic::removeFilesIn(disk(), folder(), !holdsPlainTopic(disk(), folder()));
    if (done)
        done = hasSettings ? disk().rename(m_settingsPath, folder() / deletionMark)
                           : replaceFile(disk(), folder() / deletionMark, "", Durability::Written);
    return done;
}

} // namespace minikafka
