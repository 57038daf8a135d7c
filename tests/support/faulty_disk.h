// The real disk, with faults on request.
#pragma once

#include "core/base/io/disk_file_system.h"

#include <map>
#include <optional>

namespace minikafka::testing {

class FaultyDisk final : public FileSystem {
public:
    /// After this many more writes the disk is full. The write that finds it so stores half of its bytes.
    /// Making a file or a folder, and renaming, count as writes.
    std::optional<int> writesUntilFull;
    /// Full in another way: an append needs this room, removing a file makes room, and names need none.
    std::optional<std::int64_t> freeBytes;
    bool failsSyncs = false;
    bool failsTruncates = false;
    bool isReadOnly = false;
    bool ignoresCase = false; ///< In the names of topic folders, which the test must have made in lower case.

    int writes = 0;
    int syncs = 0;
    std::int64_t bytesRead = 0;

    /// Cuts every file written through this disk back to what was synced, plus `keptShare` of the rest.
    void losePower(double keptShare);

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override;
    Result<FileState> state(const Path& path) override;
    Result<std::vector<std::string>> list(const Path& folder) override { return m_real.list(folder); }
    Result<void> makeFolder(const Path& folder) override;
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override;
    Result<void> syncFolder(const Path& folder) override;
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override;

private:
    class FaultyFile;
    Result<void> allowWrite();

    DiskFileSystem m_real;
    std::map<Path, std::int64_t> m_syncedBytes;
};

} // namespace minikafka::testing
