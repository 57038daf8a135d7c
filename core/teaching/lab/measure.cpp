#include "core/teaching/lab/measure.h"

#include <QDir>
#include <QStorageInfo>

namespace minikafka::lab {

void removeAll(const Path& folder)
{
    if (const QString path = QString::fromStdString(folder.string()); !QFileInfo(path).isSymLink())
        QDir(path).removeRecursively();
    std::ignore = os::remove(folder);
}

DiskInfo examineDisk(const Path& folder)
{
    Path existing = QFileInfo(QString::fromStdString(folder.string())).absoluteFilePath().toStdString();
    while (existing.has_relative_path() && !os::state(existing))
        existing = existing.parent_path();
    const QStorageInfo storage(QString::fromStdString(existing.string()));
    const bool isKnown = storage.bytesTotal() > 0; // A file system in memory may report a size of 0.
    return {storage.fileSystemType().toStdString(), storage.device().toStdString(),
            isKnown ? std::optional<std::int64_t>(storage.bytesAvailable()) : std::nullopt};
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
        return fail(ErrorCode::DiskFull, "There is too little disk space. This needs ", byteSize(needed),
                    " for a few seconds, and the disk of ", dataFolder.string(), " has ", byteSize(*disk.freeBytes),
                    " free. Nothing was started.");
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

Result<std::unique_ptr<LabFolder>> LabFolder::open(const Path& dataFolder)
{
    DiskFileSystem disk;
    std::unique_ptr<LabFolder> folder(new LabFolder(dataFolder));
    for (Path above = dataFolder / "@cluster"; above.has_relative_path() && !disk.state(above);
         above = above.parent_path())
        folder->m_made.push_back(above);
    if (QFileInfo(QString::fromStdString(folder->m_root.string())).isSymLink())
        return fail(ErrorCode::Conflict,
                    folder->m_root.string() + " is a link. The lab empties that folder, so it will not follow one.");
    const auto made = disk.makeFolder(folder->m_root);
    auto lock = made ? disk.lock(folder->m_root / "lock") : fail(made.error());
    if (!lock && lock.error().code == ErrorCode::Locked)
        return fail(ErrorCode::Locked, "Another Mini Kafka is measuring in ", dataFolder.string(),
                    ". Wait for it to finish: the two would slow each other down.");
    if (!lock)
        return fail(lock.error().code, "The lab needs a scratch folder. " + lock.error().message);
    folder->m_lock = std::move(*lock);

    removeAll(folder->path());
    if (const auto ready = disk.makeFolder(folder->path()); !ready)
        return fail(ready.error());
    return folder;
}

void LabFolder::removeLeftover(const Path& dataFolder)
{
    if (DiskFileSystem().state(LabFolder(dataFolder).m_root))
        std::ignore = open(dataFolder);
}

LabFolder::~LabFolder()
{
    if (m_lock) {
        removeAll(path());
        std::ignore = os::remove(m_root / "lock");
        m_lock.reset(); // Windows removes the file only now.
        std::ignore = os::remove(m_root);
    }
    for (const Path& above : m_made) {
        if (os::list(above))
            std::ignore = os::remove(above); // This removes a folder only if it is empty.
    }
}

} // namespace minikafka::lab
