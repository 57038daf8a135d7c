// The file system in memory, with faults. It tracks what has been synced, so that a power cut can lose the rest.
// It is quick enough to crash a workload at every one of its operations.
//
// It is as strict as Windows. It refuses to rename or remove a file that is open, or a folder that holds one, and a
// virus scanner holds every third file for a moment. Like the real disk, it has OpenFiles in front to deal with that.
#pragma once

#include "core/base/io/memory_file_system.h"
#include "core/base/io/open_files.h"

#include <map>
#include <optional>
#include <set>

namespace minikafka::testing {

class MemoryDisk final : public MemoryFileSystem {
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
    int scannerHolds = 1; ///< How many attempts fail when the scanner has a file.
    int pauses = 0;

    /// Another disk, as this one would be found after a restart.
    [[nodiscard]] std::unique_ptr<MemoryDisk> after(Loss loss, unsigned seed = 0) const;
    /// To change a file behind everybody's back: its time stays.
    [[nodiscard]] std::string& bytesOf(const Path& path);
    void touch(const Path& path);

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override { return m_files.open(path, mode); }
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override;
    Result<void> syncFolder(const Path& folder) override;
    /// Always succeeds, and makes no file, so that a lock is not among the operations that can fail.
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override;

private:
    class FailingFile;
    class Restart;
    /// What the device holds of one file or folder.
    struct Synced {
        std::string bytes;
        Entries entries;
        std::vector<Entries> laterChanges; ///< To the entries. Each is atomic.
    };

    std::unique_ptr<File> makeFile(const Path& path, const NodePtr& node) override;
    Result<void> changeEntries(Node& folder, const Entries& change) override;
    Result<void> operate(ErrorCode failure = ErrorCode::DiskFull);

    Result<std::unique_ptr<File>> openUnlessScanned(const Path& path, OpenMode mode);
    Result<void> checkNotScanned();
    void requireClosed(const Node* node) const;

    std::map<std::uint64_t, Synced> m_synced; ///< By the identity of the node.
    std::multiset<const Node*> m_open;
    int m_attempts = 0;
    int m_failuresLeft = 0;
    OpenFiles m_files{std::bind_front(&MemoryDisk::openUnlessScanned, this), [this](auto) { ++pauses; }};
};

} // namespace minikafka::testing
