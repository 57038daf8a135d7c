#include "core/teaching/lab/lab_folder.h"

#include "core/base/text/text.h"

#include <tuple>

namespace minikafka::lab {

LabFolder::LabFolder(const Path& dataFolder) : m_root(dataFolder / "@cluster" / "lab")
{
    PosixFileSystem disk;
    for (Path above = m_root.parent_path(); above.has_relative_path() && !disk.state(above);
         above = above.parent_path())
        m_made.push_back(above);
}

Result<std::unique_ptr<LabFolder>> LabFolder::open(const Path& dataFolder)
{
    PosixFileSystem disk;
    std::unique_ptr<LabFolder> folder(new LabFolder(dataFolder));
    std::error_code ignored;
    if (std::filesystem::is_symlink(folder->m_root, ignored))
        return fail(ErrorCode::Conflict,
                    folder->m_root.string() + " is a link. The lab empties that folder, so it will not follow one.");
    const auto made = disk.makeFolder(folder->m_root);
    auto lock = made ? disk.lock(folder->m_root / "lock") : fail(made.error());
    if (!lock && lock.error().code == ErrorCode::Locked)
        return fail(ErrorCode::Locked, concat("Another Mini Kafka is measuring in ", dataFolder.string(),
                                              ". Wait for it to finish: the two would slow each other down."));
    if (!lock)
        return fail(lock.error().code, "The lab needs a scratch folder. " + lock.error().message);
    folder->m_lock = std::move(*lock);

    std::filesystem::remove_all(folder->path(), ignored);
    if (const auto ready = disk.makeFolder(folder->path()); !ready)
        return fail(ready.error());
    return folder;
}

void LabFolder::removeLeftover(const Path& dataFolder)
{
    if (PosixFileSystem().state(LabFolder(dataFolder).m_root))
        std::ignore = open(dataFolder);
}

LabFolder::~LabFolder()
{
    std::error_code ignored;
    if (m_lock) {
        std::filesystem::remove_all(path(), ignored);
        std::filesystem::remove(m_root / "lock", ignored);
        std::filesystem::remove(m_root, ignored);
    }
    for (const Path& above : m_made) {
        if (std::filesystem::is_directory(above, ignored))
            std::filesystem::remove(above, ignored); // This removes a folder only if it is empty.
    }
}

} // namespace minikafka::lab
