#include "tests/support/memory_disk.h"

#include <algorithm>
#include <random>

namespace minikafka::testing {
namespace {

tl::unexpected<Error> missing(const Path& path)
{
    return fail(ErrorCode::NotFound, "There is no " + path.string() + ".");
}

template <class Names>
void applyTo(Names& names, const Names& change)
{
    for (const auto& [name, node] : change) {
        if (node)
            names[name] = node;
        else
            names.erase(name);
    }
}

} // namespace

struct MemoryDisk::Node {
    bool isFolder = false;
    std::uint64_t identity = 0;
    std::int64_t modified = 0;
    std::string bytes = {};
    std::string syncedBytes = {};
    Names names = {};
    Names syncedNames = {};
    std::vector<Names> unsyncedChanges = {}; ///< Each is atomic.

    [[nodiscard]] FileState state() const { return {identity, std::ssize(bytes), modified}; }
};

class MemoryDisk::MemoryFile final : public File {
public:
    MemoryFile(MemoryDisk& disk, NodePtr node, bool isLog) : m_disk(disk), m_node(std::move(node)), m_isLog(isLog) {}

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        const std::size_t start = std::min(static_cast<std::size_t>(position.bytes), m_node->bytes.size());
        const std::size_t count = m_node->bytes.copy(buffer.data(), buffer.size(), start);
        m_disk.logBytesRead += m_isLog ? static_cast<std::int64_t>(count) : 0;
        return count;
    }

    Result<void> append(std::string_view bytes) override
    {
        const bool isDead = m_disk.diesAt && m_disk.operations > m_disk.diesAt;
        auto allowed = m_disk.operate();
        if (!isDead) {
            m_node->bytes += allowed ? bytes : bytes.substr(0, bytes.size() / 2);
            m_node->modified = ++m_disk.m_ticks;
        }
        return allowed;
    }

    Result<void> truncate(FilePosition end) override
    {
        auto allowed = m_disk.operate(ErrorCode::Io);
        if (allowed) {
            m_node->bytes.resize(static_cast<std::size_t>(end.bytes));
            m_node->modified = ++m_disk.m_ticks;
        }
        return allowed;
    }

    Result<void> sync() override
    {
        ++m_disk.syncs;
        auto allowed = m_disk.operate(ErrorCode::Io);
        if (allowed)
            m_node->syncedBytes = m_node->bytes;
        return allowed;
    }

    Result<FileState> state() override { return m_node->state(); }

private:
    MemoryDisk& m_disk;
    NodePtr m_node;
    bool m_isLog;
};

class MemoryDisk::Restart {
public:
    Restart(Loss loss, unsigned seed) : m_loss(loss), m_random(seed) {}

    NodePtr copy(const NodePtr& node, std::string_view name)
    {
        auto fresh = std::make_shared<Node>(Node{node->isFolder, node->identity, node->modified});
        if (m_loss == Loss::Nothing)
            return copyAll(node, fresh);
        Names names = node->syncedNames;
        for (const Names& change : node->unsyncedChanges) {
            if (m_loss == Loss::Random && upTo(2) > 0)
                applyTo(names, change);
        }
        for (const auto& [childName, child] : names)
            fresh->names[childName] = copy(child, childName);
        fresh->syncedNames = fresh->names;
        fresh->bytes = fresh->syncedBytes = survivingBytes(*node, name);
        return fresh;
    }

private:
    std::size_t upTo(std::size_t most) { return m_random() % (most + 1); }

    /// What is unsynced stays so, and can still be lost in a later power cut.
    NodePtr copyAll(const NodePtr& node, const NodePtr& fresh)
    {
        if (const auto [known, isNew] = m_copies.try_emplace(node.get(), fresh); !isNew)
            return known->second;
        *fresh = *node;
        const auto redirect = [&](Names& names) {
            for (auto& [name, child] : names)
                child = child ? copy(child, name) : nullptr;
        };
        redirect(fresh->names);
        redirect(fresh->syncedNames);
        std::for_each(fresh->unsyncedChanges.begin(), fresh->unsyncedChanges.end(), redirect);
        return fresh;
    }

    std::string survivingBytes(const Node& node, std::string_view name)
    {
        if (m_loss == Loss::Everything || node.bytes == node.syncedBytes || upTo(3) == 0)
            return node.syncedBytes;
        const auto safe = static_cast<std::size_t>(
            std::mismatch(node.bytes.begin(), node.bytes.end(), node.syncedBytes.begin(), node.syncedBytes.end()).first
            - node.bytes.begin());
        const std::size_t cut = safe + upTo(node.bytes.size() - safe);
        std::string bytes = node.bytes;
        const std::size_t fate = upTo(2);
        if (fate == 0 && !name.ends_with(".jsonl")) // The plain format has no checksum, and promises nothing for holes.
            std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(cut), std::min<std::size_t>(40, bytes.size() - cut),
                        '\0');
        else if (fate == 1)
            bytes.resize(cut);
        return bytes;
    }

    Loss m_loss;
    std::mt19937 m_random;
    std::map<const Node*, NodePtr> m_copies;
};

MemoryDisk::MemoryDisk() : m_root(makeNode(true)) {}

std::unique_ptr<MemoryDisk> MemoryDisk::after(Loss loss, unsigned seed) const
{
    auto disk = std::make_unique<MemoryDisk>();
    disk->m_ticks = m_ticks;
    disk->m_root = Restart(loss, seed).copy(m_root, "");
    return disk;
}

std::string& MemoryDisk::bytesOf(const Path& path)
{
    return find(path.native())->bytes;
}

void MemoryDisk::touch(const Path& path)
{
    find(path.native())->modified = ++m_ticks;
}

MemoryDisk::NodePtr MemoryDisk::find(std::string_view path) const
{
    const NodePtr* node = &m_root;
    while (!path.empty()) {
        const auto name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name.empty())
            continue;
        const auto child = (*node)->names.find(name);
        if (child == (*node)->names.end())
            return nullptr;
        node = &child->second;
    }
    return *node;
}

MemoryDisk::NodePtr MemoryDisk::makeNode(bool isFolder)
{
    ++m_ticks;
    return std::make_shared<Node>(Node{isFolder, static_cast<std::uint64_t>(m_ticks), m_ticks});
}

Result<void> MemoryDisk::operate(ErrorCode failure)
{
    const int number = operations++;
    if (number == failsAt || (diesAt && number >= diesAt))
        return fail(failure, "The disk failed.");
    return {};
}

Result<void> MemoryDisk::change(const Path& path, const Names& names)
{
    const NodePtr folder = find(path.parent_path().native());
    if (auto allowed = folder ? operate() : missing(path); !allowed)
        return allowed;
    applyTo(folder->names, names);
    folder->unsyncedChanges.push_back(names);
    folder->modified = ++m_ticks;
    return {};
}

Result<std::unique_ptr<File>> MemoryDisk::open(const Path& path, OpenMode mode)
{
    NodePtr node = find(path.native());
    if (!node && mode == OpenMode::Existing)
        return missing(path);
    const bool isNew = !node;
    node = isNew ? makeNode(false) : node;
    auto file = std::make_unique<MemoryFile>(*this, node, path.native().ends_with(".log"));
    const auto ready = isNew                          ? change(path, {{path.filename().string(), node}})
                       : mode == OpenMode::StartEmpty ? file->truncate({})
                                                      : Result<void>{};
    if (!ready)
        return fail(ready.error());
    return file;
}

Result<FileState> MemoryDisk::state(const Path& path)
{
    const NodePtr node = find(path.native());
    return node ? Result<FileState>(node->state()) : missing(path);
}

Result<std::vector<std::string>> MemoryDisk::list(const Path& folder)
{
    const NodePtr node = find(folder.native());
    if (!node || !node->isFolder)
        return missing(folder);
    std::vector<std::string> names;
    names.reserve(node->names.size());
    for (const auto& [name, child] : node->names)
        names.push_back(name);
    return names;
}

Result<void> MemoryDisk::makeFolder(const Path& folder)
{
    if (find(folder.native()))
        return {};
    auto made = makeFolder(folder.parent_path());
    return made ? change(folder, {{folder.filename().string(), makeNode(true)}}) : made;
}

Result<void> MemoryDisk::rename(const Path& from, const Path& to)
{
    const NodePtr node = find(from.native());
    return node ? change(from, {{from.filename().string(), nullptr}, {to.filename().string(), node}}) : missing(from);
}

Result<void> MemoryDisk::remove(const Path& path)
{
    const NodePtr node = find(path.native());
    if (node && !node->names.empty())
        return fail(ErrorCode::Io, "The folder is not empty.");
    return node ? change(path, {{path.filename().string(), nullptr}}) : missing(path);
}

Result<void> MemoryDisk::syncFolder(const Path& folder)
{
    const NodePtr node = find(folder.native());
    ++syncs;
    if (auto allowed = node ? operate(ErrorCode::Io) : missing(folder); !allowed)
        return allowed;
    node->syncedNames = node->names;
    node->unsyncedChanges.clear();
    return {};
}

Result<std::unique_ptr<FileLock>> MemoryDisk::lock(const Path& /*path*/)
{
    return std::make_unique<FileLock>();
}

} // namespace minikafka::testing
