#include "core/runtime/desktop/temporary_folder.h"

#include "core/base/io/disk_file_system.h"

#include <QDir>

#include <tuple>

namespace minikafka {

constexpr const char* lockName = "in-use-by-minikafka";

TemporaryFolder::TemporaryFolder(const char* purpose)
    : m_folder(QDir::temp().filePath(QString("minikafka-%1-XXXXXX").arg(purpose)))
{
    // The file gets its name only once it is locked, or another process could take this folder for a leftover.
    DiskFileSystem disk;
    const auto folder = path();
    if (auto lock = folder ? disk.lock(*folder / "lock") : fail(folder.error())) {
        m_lock = std::move(*lock);
        std::ignore = disk.rename(*folder / "lock", *folder / lockName);
    }
}

Result<Path> TemporaryFolder::path() const
{
    if (m_folder.isValid())
        return Path(m_folder.path().toStdString());
    return fail(ErrorCode::Io, "No folder can be made in ", QDir::tempPath().toStdString(), ": ",
                m_folder.errorString().toStdString(), ".");
}

void TemporaryFolder::removeLeftovers()
{
    DiskFileSystem disk;
    // Only the owner can write to our folders, so nobody else can add a link while the folder is being removed.
    for (const QFileInfo& folder : QDir::temp().entryInfoList({"minikafka-*-??????"}, QDir::Dirs)) {
        const Path lock = Path(folder.filePath().toStdString()) / lockName;
        // Nobody takes the lock of a leftover to use it. So it is given up at once, or Windows would not remove the
        // file.
        if (os::isPrivateFolder(lock.parent_path()) && disk.state(lock) && disk.lock(lock).has_value())
            QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace minikafka
