// A file system that keeps its files in memory, for a platform that has no disk. A sync has nothing to do, and all
// files are lost when the object is destroyed. A relative path starts at the root.
#pragma once

#include "core/base/io/file_system.h"

#include <map>

namespace minikafka {

class MemoryFileSystem : public FileSystem {
public:
    MemoryFileSystem() : m_root(makeNode(true)) {}
    MemoryFileSystem(const MemoryFileSystem&) = delete;
    MemoryFileSystem& operator=(const MemoryFileSystem&) = delete;

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override;
    Result<FileState> state(const Path& path) override;
    Result<std::vector<std::string>> list(const Path& folder) override;
    Result<void> makeFolder(const Path& folder) override;
    Result<void> rename(const Path& from, const Path& to) override;
    Result<void> remove(const Path& path) override;
    Result<void> syncFolder(const Path& folder) override;
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override;

protected:
    struct Node;
    using NodePtr = std::shared_ptr<Node>;
    using Entries = std::map<std::string, NodePtr, std::less<>>;

    /// A file or a folder. As on a real disk, a file that is open stays usable after it is renamed or removed.
    struct Node {
        bool isFolder = false;
        std::uint64_t identity = 0;
        std::int64_t modified = 0;
        std::string bytes = {};
        Entries entries = {};
        std::weak_ptr<void> lock = {};

        [[nodiscard]] FileState state() const { return {identity, std::ssize(bytes), modified}; }
    };

    // A subclass can override these two, to see each change or to make it fail.
    virtual std::unique_ptr<File> makeFile(const Path& path, const NodePtr& node);
    /// Adds and replaces entries in one atomic step. An entry whose node is null is removed.
    virtual Result<void> changeEntries(Node& folder, const Entries& change);

    /// Null if nothing has that path.
    [[nodiscard]] NodePtr find(const Path& path) const;

    std::int64_t m_changeCount = 0; ///< Serves as the modification time.
    NodePtr m_root;

private:
    class MemoryFile;
    NodePtr makeNode(bool isFolder);
    Result<void> changeParent(const Path& path, const Entries& change);
};

} // namespace minikafka
