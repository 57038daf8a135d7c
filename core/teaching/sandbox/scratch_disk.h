// A temporary folder on the real disk, for a sandbox. Its files are real, and `cat` shows them. But none of them has to
// survive a power cut, so it leaves out all that waits for the device: that is most of the cost of a replay.
#pragma once

#include "core/base/io/temporary_folder.h"

namespace minikafka {

class ScratchDisk final : public FileSystem {
public:
    explicit ScratchDisk(FileSystem& real) : m_real(real) {}

    /// Empties the folder, and returns its path.
    Result<Path> clear();

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override;
    Result<FileState> state(const Path& path) override { return m_real.state(path); }
    Result<std::vector<std::string>> list(const Path& folder) override { return m_real.list(folder); }
    Result<void> makeFolder(const Path& folder) override { return m_real.makeFolder(folder); }
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override { return m_real.remove(path); }
    Result<void> syncFolder(const Path& /*folder*/) override { return {}; }
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override { return m_real.lock(path); }

private:
    FileSystem& m_real;
    TemporaryFolder m_folder{"sandbox"};
};

} // namespace minikafka
