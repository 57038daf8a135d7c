// The real disk. The system calls themselves are in posix/ and windows/.
#pragma once

#include "core/base/io/open_files.h"
#include "core/base/io/raw_file.h"

namespace minikafka {

class DiskFileSystem final : public FileSystem {
public:
    DiskFileSystem();

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override { return m_files.open(path, mode); }
    Result<FileState> state(const Path& path) override;
    Result<std::vector<std::string>> list(const Path& folder) override;
    Result<void> makeFolder(const Path& folder) override;
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override;
    Result<void> syncFolder(const Path& folder) override;
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override;

    /// The system calls made so far, except for listing, making and locking folders.
    [[nodiscard]] DiskCalls& calls() { return m_calls; }

private:
    DiskCalls m_calls;
    OpenFiles m_files;
};

} // namespace minikafka
