// A folder among the system's temporary files, which is removed when this object is destroyed.
//
// After `kill -9` nobody is left to remove it, so the next start does. A lock inside, which the operating system drops
// when its process dies, distinguishes such a leftover from a folder that another Mini Kafka is using.
#pragma once

#include "core/base/io/file_system.h"

#include <QTemporaryDir>

namespace minikafka {

class TemporaryFolder {
public:
    /// `purpose` becomes a part of its name.
    explicit TemporaryFolder(const char* purpose);

    /// Fails if it could not be made.
    Result<Path> path() const;

    static void removeLeftovers();

private:
    QTemporaryDir m_folder;
    std::unique_ptr<FileLock> m_lock; ///< It ends first, because Windows may not remove a folder with an open file.
};

} // namespace minikafka
