// The real disk. Only this and raw_file.h make system calls on files.
//
// A process may hold only so many file descriptors, often 1,024, and we allow 5,000 topics. So a File here holds
// a descriptor only while it is among the most recently used, and opens its path again when it needs one.
#pragma once

#include "core/base/io/raw_file.h"

#include <list>

namespace minikafka {

class PosixFileSystem final : public FileSystem {
public:
    static constexpr std::size_t maxOpenDescriptors = 128;

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override;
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
    class PosixFile;
    DiskCalls m_calls;
    std::list<PosixFile*> m_holders; ///< The files that hold a descriptor, most recently used first.
};

} // namespace minikafka
