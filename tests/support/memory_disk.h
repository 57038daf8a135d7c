// A file system in memory that knows what has been synced, so that it can lose the rest, and that fails on request.
// It is quick enough to crash a workload at every one of its operations.
#pragma once

#include "core/base/io/file_system.h"

#include <map>
#include <optional>

namespace minikafka::testing {

class MemoryDisk final : public FileSystem {
public:
    enum class Loss {
        Nothing,    ///< The process was killed.
        Everything, ///< All unsynced bytes and names.
        Random,     ///< Any of the unsynced changes to names, and any tail of a file or a stretch in its middle.
    };

    /// Changes and syncs are counted as operations, from 0. A write that fails stores half of its bytes.
    int operations = 0;
    int syncs = 0;
    std::optional<int> failsAt;
    std::optional<int> diesAt; ///< This and every later operation fails.
    std::int64_t logBytesRead = 0;

    MemoryDisk();
    /// Another disk, as this one would be found after a restart.
    [[nodiscard]] std::unique_ptr<MemoryDisk> after(Loss loss, unsigned seed = 0) const;
    /// To change a file behind everybody's back: its time stays.
    [[nodiscard]] std::string& bytesOf(const Path& path);
    void touch(const Path& path);

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override;
    Result<FileState> state(const Path& path) override;
    Result<std::vector<std::string>> list(const Path& folder) override;
    Result<void> makeFolder(const Path& folder) override;
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override;
    Result<void> syncFolder(const Path& folder) override;
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override;

private:
    struct Node;
    class MemoryFile;
    class Restart;
    using NodePtr = std::shared_ptr<Node>;
    /// As a change, a null node removes the name.
    using Names = std::map<std::string, NodePtr, std::less<>>;

    [[nodiscard]] NodePtr find(std::string_view path) const;
    NodePtr makeNode(bool isFolder);
    Result<void> change(const Path& path, const Names& names);
    Result<void> operate(ErrorCode failure = ErrorCode::DiskFull);

    std::int64_t m_ticks = 0;
    NodePtr m_root;
};

} // namespace minikafka::testing
