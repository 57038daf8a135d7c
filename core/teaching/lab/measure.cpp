#include "core/teaching/lab/measure.h"

#include "core/base/text/text.h"
#include "core/teaching/lab/lab_folder.h"

#include <QStorageInfo>

namespace minikafka::lab {

DiskInfo examineDisk(const Path& folder)
{
    std::error_code ignored;
    Path existing = std::filesystem::absolute(folder, ignored);
    while (existing.has_relative_path() && !std::filesystem::exists(existing, ignored))
        existing = existing.parent_path();
    const QStorageInfo storage(QString::fromStdString(existing.string()));
    const auto space = std::filesystem::space(existing, ignored);
    const bool isKnown = !ignored && space.capacity > 0; // A file system in memory may report a size of 0.
    return {storage.fileSystemType().toStdString(), storage.device().toStdString(),
            isKnown ? std::optional(static_cast<std::int64_t>(space.available)) : std::nullopt};
}

Result<DiskInfo> checkRoom(std::span<const Experiment> experiments, const Path& dataFolder,
                           const Conditions& conditions)
{
    constexpr std::int64_t leftForTopics = std::int64_t(16) << 20;
    std::int64_t needed = 0;
    for (const Experiment experiment : experiments)
        needed = std::max(needed, planOf(experiment).neededBytes + leftForTopics);
    DiskInfo disk = conditions.examineDisk ? conditions.examineDisk(dataFolder) : examineDisk(dataFolder);
    if (disk.freeBytes && *disk.freeBytes < needed)
        return fail(ErrorCode::DiskFull, concat("There is too little disk space. This needs ", byteSize(needed),
                                                " for a few seconds, and the disk of ", dataFolder.string(), " has ",
                                                byteSize(*disk.freeBytes), " free. Nothing was started."));
    return disk;
}

Result<Outcome> measure(Experiment experiment, const Path& dataFolder, const Conditions& conditions)
{
    LabFolder::removeLeftover(dataFolder); // Do this first, because a leftover folder may be what fills the disk.
    const auto disk = checkRoom(std::array{experiment}, dataFolder, conditions);
    const auto folder = disk ? LabFolder::open(dataFolder) : fail(disk.error());
    if (!folder)
        return fail(folder.error());

    Outcome blank = Outcome::blank(experiment);
    blank.disk = *disk;
    Workbench bench((*folder)->path(), std::move(blank), conditions);
    if (const auto ran = planOf(experiment).run(bench); !ran)
        return fail(ran.error());
    return bench.outcome();
}

} // namespace minikafka::lab
