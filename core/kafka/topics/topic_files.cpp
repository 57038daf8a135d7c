#include "core/kafka/topics/topic_files.h"

#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/state_file.h"
#include "core/kafka/topics/own_files.h"

#include <algorithm>

namespace minikafka {
namespace {

/// One empty segment at offset 0 does not count. A crash leaves that behind while a partition is created.
bool hasRecords(FileSystem& disk, const Path& partition)
{
    return std::ranges::any_of(disk.list(partition).value_or(std::vector<std::string>{}), [&](const std::string& name) {
        const auto base = baseOffsetOf(name);
        return base && (*base > 0 || disk.state(partition / name).value_or(FileState{}).sizeBytes > 0);
    });
}

/// The folders of the brokers and of the controller that exist.
std::vector<Path> partsOf(FileSystem& disk, const Path& folder)
{
    std::vector<Path> parts{controllerFolderOf(folder)};
    for (int broker = 1; broker <= maxBrokers; ++broker)
        parts.push_back(brokerFolderOf(folder, broker));
    std::erase_if(parts, [&](const Path& it) { return !disk.state(it); });
    return parts;
}

} // namespace

Result<void> createPlainFiles(FileSystem& disk, const Path& folder, Durability durability)
{
    const bool syncs = durability == Durability::Synced;
    auto done = disk.makeFolder(folder)
                    .then([&] { return replaceFile(disk, folder / plainOffsetsFileName, "{}\n", durability); })
                    .then([&] { return disk.open(folder / plainLogFileName, OpenMode::CreateIfMissing); })
                    .then([&] { return syncs ? disk.syncFolder(folder) : Result<void>{}; })
                    .then([&] { return syncs ? disk.syncFolder(folder.parent_path()) : Result<void>{}; });

    if (!done) {
        for (const Path& made : {folder / plainLogFileName, folder / plainOffsetsFileName})
            std::ignore = disk.remove(made);
        if (disk.list(folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

Result<void> removePlainFiles(FileSystem& disk, const Path& folder, bool onlyCopies)
{
    const auto names = disk.list(folder);
    if (!names)
        return fail(names.error());
    for (const std::string_view file : {OffsetsFile::metadataFileName, plainOffsetsFileName, plainLogFileName}) {
        for (const std::string& name : *names) {
            const bool isOurs = (name == file && !onlyCopies) || isCopyOf(file, name);
            if (auto removed = isOurs ? disk.remove(folder / name) : Result<void>{}; !removed)
                return removed;
        }
    }
    return {};
}

Result<void> createReplicas(FileSystem& disk, const Path& folder, const std::vector<ReplicaPlacement>& wanted,
                            const std::vector<ReplicaPlacement>& existing)
{
    Result<void> done;
    BrokerSet used;
    for (std::size_t number = 0; number < wanted.size(); ++number) {
        const BrokerSet had = number < existing.size() ? BrokerSet(existing[number].all()) : BrokerSet{};
        for (const int broker : (BrokerSet(wanted[number].all()) - had).list()) {
            const Path path = partitionFolderOf(brokerFolderOf(folder, broker), folder.filename().string(),
                                                static_cast<int>(number));
            done = !done || hasRecords(disk, path) ? done : SegmentedLog::createFiles(disk, path);
            used.add(broker);
        }
    }
    for (const int broker : used.list())
        done = done ? disk.syncFolder(brokerFolderOf(folder, broker)) : done;
    return done ? disk.syncFolder(folder) : done;
}

Result<void> removeReplica(FileSystem& disk, const Path& folder, int broker, int partition)
{
    const Path replica = findPartitionFolder(disk, folder, broker, partition);
    Result<void> done;
    for (const Path& file : contentsOf(disk, replica.parent_path()).ownFiles)
        done = done && file.parent_path() == replica ? disk.remove(file) : done;
    if (done && disk.state(replica))
        done = disk.syncFolder(replica); // Or a power cut could bring back files that no topic.json names.
    if (done && disk.remove(replica))    // These two fail, as they should, if the folder holds anything else.
        std::ignore = disk.remove(replica.parent_path());
    return done;
}

bool hasLostItsSettings(FileSystem& disk, const Path& folder)
{
    if (!disk.state(folder) || disk.state(folder / settingsFileName) || disk.state(folder / segmentedDeletionMark))
        return false;
    for (const Path& part : partsOf(disk, folder)) {
        for (const Path& partition : contentsOf(disk, part).partitionFolders) {
            if (hasRecords(disk, partition))
                return !holdsPlainTopic(disk, folder); // In a plain topic, they are from an interrupted conversion.
        }
    }
    return false;
}

Result<void> createSegmentedFiles(FileSystem& disk, const Path& folder, const SettingsFile& content,
                                  const ReportProblem& report)
{
    if (auto cleared = setOrphansAside(disk, folder, report); !cleared)
        return cleared;

    // topic.json comes last, because it makes the folder a topic.
    auto done = createReplicas(disk, folder, content.partitions, {})
                    .then([&] { return disk.syncFolder(folder.parent_path()); })
                    .then([&] { return storeSettings(disk, folder / settingsFileName, content); });
    if (!done) {
        std::ignore = disk.remove(folder / settingsFileName);
        if (!disk.state(folder / settingsFileName) && disk.list(folder) && disk.syncFolder(folder)
            && removeSegmentedFiles(disk, folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

Result<void> setOrphansAside(FileSystem& disk, const Path& folder, const ReportProblem& report)
{
    std::vector<Path> orphans;
    for (const Path& part : partsOf(disk, folder)) {
        const FolderContents contents = contentsOf(disk, part);
        if (!disk.list(part))
            return isInTheWay(part);
        if (contents.ownFiles.empty())
            continue; // Our files can be created beside the files that are there.
        if (!contents.foreign.empty())
            return isInTheWay(contents.foreign.front());
        for (const Path& file : part == controllerFolderOf(folder) ? contents.ownFiles : std::vector<Path>{}) {
            if (file.extension() == ".json" && !loadStateFile(disk, file))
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

Result<void> removeSegments(FileSystem& disk, const Path& brokerFolder)
{
    if (!disk.list(brokerFolder))
        return {};
    FolderContents contents = contentsOf(disk, brokerFolder);
    Result<void> done;
    for (const Path& file : contents.ownFiles)
        done = done ? disk.remove(file) : done;
    // If a folder cannot be removed, a power cut must not bring back the files that we removed from it.
    contents.partitionFolders.push_back(brokerFolder);
    for (const Path& folder : contents.partitionFolders)
        done = !done || disk.remove(folder) ? done : disk.syncFolder(folder);
    return done;
}

Result<void> removeSegmentedFiles(FileSystem& disk, const Path& folder)
{
    Result<void> done;
    for (const Path& part : partsOf(disk, folder))
        done = done ? removeSegments(disk, part) : done;
    return done;
}

} // namespace minikafka
