#include "core/base/io/memory_file_system.h"

#include <algorithm>
#include <ranges>

namespace minikafka {
namespace {

tl::unexpected<Error> missing(const Path& path)
{
    return fail(ErrorCode::NotFound, "There is no ", path.string(), ".");
}

/// The node has a weak pointer to `token`, and is locked until that pointer expires.
struct MemoryLock final : FileLock {
    std::shared_ptr<void> token = std::make_shared<bool>();
};

} // namespace

class MemoryFileSystem::MemoryFile final : public File {
public:
    MemoryFile(MemoryFileSystem& owner, NodePtr node) : m_owner(owner), m_node(std::move(node)) {}

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        const auto start = static_cast<std::size_t>(std::min<std::int64_t>(position.bytes, std::ssize(m_node->bytes)));
        return m_node->bytes.copy(buffer.data(), buffer.size(), start);
    }

    Result<void> append(std::string_view bytes) override
    {
        m_node->bytes += bytes;
        m_node->modified = ++m_owner.m_changeCount;
        return {};
    }

    Result<void> truncate(FilePosition end) override
    {
        m_node->bytes.resize(static_cast<std::size_t>(end.bytes));
        m_node->modified = ++m_owner.m_changeCount;
        return {};
    }

    Result<void> sync() override { return {}; }
    Result<FileState> state() override { return m_node->state(); }

private:
    MemoryFileSystem& m_owner;
    NodePtr m_node;
};

Result<std::unique_ptr<File>> MemoryFileSystem::open(const Path& path, OpenMode mode)
{
    const NodePtr existing = find(path);
    if (!existing && mode == OpenMode::Existing)
        return missing(path);
    if (existing && existing->isFolder)
        return fail(ErrorCode::Io, path.string() + " is a folder.");

    const NodePtr node = existing ? existing : makeNode(false);
    auto file = makeFile(path, node);
    Result<void> ready;
    if (!existing)
        ready = changeParent(path, {{path.filename().string(), node}});
    else if (mode == OpenMode::StartEmpty)
        ready = file->truncate({});
    if (!ready)
        return fail(ready.error());
    return file;
}

Result<FileState> MemoryFileSystem::state(const Path& path)
{
    const NodePtr node = find(path);
    return node ? Result<FileState>(node->state()) : missing(path);
}

Result<std::vector<std::string>> MemoryFileSystem::list(const Path& folder)
{
    const NodePtr node = find(folder);
    if (!node || !node->isFolder)
        return missing(folder);
    const auto names = std::views::keys(node->entries);
    return std::vector<std::string>(names.begin(), names.end());
}

Result<void> MemoryFileSystem::makeFolder(const Path& folder)
{
    if (const NodePtr existing = find(folder))
        return existing->isFolder ? Result<void>{} : fail(ErrorCode::Io, folder.string() + " is a file.");
    auto made = makeFolder(folder.parent_path());
    if (!made || find(folder)) // A path such as "a/" or "a/." names its own parent.
        return made;
    return changeParent(folder, {{folder.filename().string(), makeNode(true)}});
}

Result<void> MemoryFileSystem::rename(const Path& from, const Path& to)
{
    const NodePtr node = find(from);
    const NodePtr target = find(to);
    if (!node)
        return missing(from);
    if (node == target)
        return {};
    if (target && (target->isFolder != node->isFolder || !target->entries.empty()))
        return fail(ErrorCode::Io, to.string() + " cannot be replaced.");

    if (find(from.parent_path()) == find(to.parent_path()))
        return changeParent(from, {{from.filename().string(), nullptr}, {to.filename().string(), node}});
    auto added = changeParent(to, {{to.filename().string(), node}});
    return added ? changeParent(from, {{from.filename().string(), nullptr}}) : added;
}

Result<void> MemoryFileSystem::remove(const Path& path)
{
    const NodePtr node = find(path);
    if (node && !node->entries.empty())
        return fail(ErrorCode::Io, path.string() + " is not empty.");
    return node ? changeParent(path, {{path.filename().string(), nullptr}}) : missing(path);
}

Result<void> MemoryFileSystem::syncFolder(const Path& folder)
{
    return find(folder) ? Result<void>{} : missing(folder);
}

Result<std::unique_ptr<FileLock>> MemoryFileSystem::lock(const Path& path)
{
    if (const auto file = open(path, OpenMode::CreateIfMissing); !file)
        return fail(file.error());
    const NodePtr node = find(path);
    if (!node->lock.expired())
        return fail(ErrorCode::Locked, path.string() + " is locked.");
    auto held = std::make_unique<MemoryLock>();
    node->lock = held->token;
    return held;
}

std::unique_ptr<File> MemoryFileSystem::makeFile(const Path& /*path*/, const NodePtr& node)
{
    return std::make_unique<MemoryFile>(*this, node);
}

Result<void> MemoryFileSystem::changeEntries(Node& folder, const Entries& change)
{
    for (const auto& [name, node] : change) {
        if (node)
            folder.entries[name] = node;
        else
            folder.entries.erase(name);
    }
    folder.modified = ++m_changeCount;
    return {};
}

MemoryFileSystem::NodePtr MemoryFileSystem::find(const Path& path) const
{
    std::vector<const NodePtr*> fromRoot{&m_root};
    const std::string text = path.string();
    const std::string drive = path.root_name().string();
    for (std::string_view rest = text; !rest.empty();) {
        const auto name = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        if (name == ".." && fromRoot.size() > 1)
            fromRoot.pop_back();
        if (name.empty() || name == "." || name == ".." || name == drive) // There are no drives, such as C:.
            continue;
        const Entries& entries = (*fromRoot.back())->entries;
        const auto child = entries.find(name);
        if (child == entries.end())
            return nullptr;
        fromRoot.push_back(&child->second);
    }
    return *fromRoot.back();
}

MemoryFileSystem::NodePtr MemoryFileSystem::makeNode(bool isFolder)
{
    ++m_changeCount;
    return std::make_shared<Node>(Node{isFolder, static_cast<std::uint64_t>(m_changeCount), m_changeCount});
}

Result<void> MemoryFileSystem::changeParent(const Path& path, const Entries& change)
{
    const NodePtr parent = find(path.parent_path());
    return parent && parent->isFolder ? changeEntries(*parent, change) : missing(path.parent_path());
}

} // namespace minikafka
