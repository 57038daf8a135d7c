#include "core/runtime/desktop/temporary_folder.h"

#include "core/base/io/posix_file_system.h"

#include <QDir>

#include <tuple>

#include <unistd.h>

namespace minikafka {

constexpr const char* lockName = "in-use-by-minikafka";

TemporaryFolder::TemporaryFolder(const char* purpose)
    : m_folder(QDir::temp().filePath(QString("minikafka-%1-XXXXXX").arg(purpose)))
{
    // The file gets its name only once it is locked, or another process could take this folder for a leftover.
    PosixFileSystem disk;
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
    PosixFileSystem disk;
    // Only the owner can write to our folders, so nobody else can add a link while the folder is being removed.
    constexpr auto forOthers = QFile::WriteGroup | QFile::WriteOther;
    const auto owner = ::geteuid();
    for (const QFileInfo& folder : QDir::temp().entryInfoList({"minikafka-*-??????"}, QDir::Dirs | QDir::NoSymLinks)) {
        const Path lock = Path(folder.filePath().toStdString()) / lockName;
        if (folder.ownerId() != owner || folder.permissions().testAnyFlags(forOthers) || !disk.state(lock))
            continue;
        if (const auto held = disk.lock(lock))
            QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace minikafka
