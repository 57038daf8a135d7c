#include "tests/kafka/support/memory_disk.h"

#include <QtGlobal>

#include <algorithm>
#include <random>
#include <tuple>

namespace minikafka::testing {

class MemoryDisk::FailingFile final : public File {
public:
    FailingFile(MemoryDisk& disk, std::unique_ptr<File> file, NodePtr node, bool isLog)
        : m_disk(disk)
        , m_file(std::move(file))
        , m_node(std::move(node))
        , m_isLog(isLog)
    {
        m_disk.m_open.insert(m_node.get());
    }
    FailingFile(const FailingFile&) = delete;
    FailingFile& operator=(const FailingFile&) = delete;
    ~FailingFile() override { m_disk.m_open.extract(m_node.get()); }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        auto count = m_file->read(position, buffer);
        m_disk.logBytesRead += m_isLog ? static_cast<std::int64_t>(count.value_or(0)) : 0;
        return count;
    }

    Result<void> append(std::string_view bytes) override
    {
        const bool isDead = m_disk.diesAt && m_disk.operations > m_disk.diesAt;
        auto allowed = m_disk.operate();
        if (!isDead)
            std::ignore = m_file->append(allowed ? bytes : bytes.substr(0, bytes.size() / 2));
        return allowed;
    }

    Result<void> truncate(FilePosition end) override
    {
        auto allowed = m_disk.operate(ErrorCode::Io);
        return allowed ? m_file->truncate(end) : allowed;
    }

    Result<void> sync() override
    {
        ++m_disk.syncs;
        auto allowed = m_disk.operate(ErrorCode::Io);
        if (allowed)
            m_disk.m_synced[m_node->identity].bytes = m_node->bytes;
        return allowed;
    }

    Result<FileState> state() override { return m_file->state(); }

private:
    MemoryDisk& m_disk;
    std::unique_ptr<File> m_file;
    NodePtr m_node;
    bool m_isLog;
};

class MemoryDisk::Restart {
public:
    Restart(const MemoryDisk& before, MemoryDisk& restarted, Loss loss, unsigned seed)
        : m_before(before)
        , m_restarted(restarted)
        , m_loss(loss)
        , m_random(seed)
    {
    }

    NodePtr copy(const NodePtr& node, std::string_view name)
    {
        if (m_loss == Loss::Nothing)
            return copyAll(*node);
        const Synced& synced = syncedOf(*node);
        Entries entries = synced.entries;
        for (const Entries& change : synced.laterChanges) {
            if (m_loss != Loss::Random || upTo(2) == 0)
                continue;
            for (const auto& [childName, child] : change)
                entries[childName] = child;
        }
        // A node has two names if only some of its renames survive. The two copies are then separate files.
        auto fresh = std::make_shared<Node>(Node{node->isFolder, node->identity, node->modified});
        if (m_restarted.m_synced.contains(fresh->identity))
            fresh->identity = static_cast<std::uint64_t>(++m_restarted.m_changeCount);
        for (const auto& [childName, child] : entries) {
            if (child)
                fresh->entries[childName] = copy(child, childName);
        }
        fresh->bytes = survivingBytes(node->bytes, synced.bytes, name);
        m_restarted.m_synced[fresh->identity] = {fresh->bytes, fresh->entries, {}};
        return fresh;
    }

private:
    std::size_t upTo(std::size_t most) { return m_random() % (most + 1); }

    [[nodiscard]] const Synced& syncedOf(const Node& node) const
    {
        static const Synced nothing;
        const auto found = m_before.m_synced.find(node.identity);
        return found == m_before.m_synced.end() ? nothing : found->second;
    }

    /// What is unsynced stays so, and can still be lost in a later power cut.
    NodePtr copyAll(const Node& node)
    {
        NodePtr& fresh = m_copies[&node];
        if (fresh)
            return fresh;
        fresh = std::make_shared<Node>(node);
        Synced& synced = m_restarted.m_synced[node.identity] = syncedOf(node);
        const auto redirect = [&](Entries& entries) {
            for (auto& [name, child] : entries)
                child = child ? copyAll(*child) : nullptr;
        };
        redirect(fresh->entries);
        redirect(synced.entries);
        std::for_each(synced.laterChanges.begin(), synced.laterChanges.end(), redirect);
        return fresh;
    }

    std::string survivingBytes(const std::string& written, const std::string& synced, std::string_view name)
    {
        if (m_loss == Loss::Everything || written == synced || upTo(3) == 0)
            return synced;
        const auto safe = static_cast<std::size_t>(
            std::mismatch(written.begin(), written.end(), synced.begin(), synced.end()).first - written.begin());
        const std::size_t cut = safe + upTo(written.size() - safe);
        std::string bytes = written;
        const std::size_t fate = upTo(2);
        if (fate == 0 && !name.ends_with(".jsonl")) // The plain format has no checksum, and promises nothing for holes.
            std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(cut), std::min<std::size_t>(40, bytes.size() - cut),
                        '\0');
        else if (fate == 1)
            bytes.resize(cut);
        return bytes;
    }

    const MemoryDisk& m_before;
    MemoryDisk& m_restarted;
    Loss m_loss;
    std::mt19937 m_random;
    std::map<const Node*, NodePtr> m_copies;
};

std::unique_ptr<MemoryDisk> MemoryDisk::after(Loss loss, unsigned seed) const
{
    auto disk = std::make_unique<MemoryDisk>();
    disk->m_changeCount = m_changeCount;
    disk->m_root = Restart(*this, *disk, loss, seed).copy(m_root, "");
    return disk;
}

std::string& MemoryDisk::bytesOf(const Path& path)
{
    return find(path)->bytes;
}

void MemoryDisk::touch(const Path& path)
{
    find(path)->modified = ++m_changeCount;
}

Result<std::unique_ptr<File>> MemoryDisk::openUnlessScanned(const Path& path, OpenMode mode)
{
    return checkNotScanned().then([&] { return MemoryFileSystem::open(path, mode); });
}

Result<void> MemoryDisk::rename(const Path& from, const Path& to)
{
    return m_files.rename(from, to, [&] {
        const NodePtr target = find(to);
        if (target && target->isFolder)
            return Result<void>(fail(ErrorCode::Io, "Windows replaces no folder."));
        requireClosed(find(from).get());
        requireClosed(target.get());
        return checkNotScanned().then([&] { return MemoryFileSystem::rename(from, to); });
    });
}

Result<void> MemoryDisk::remove(const Path& path)
{
    return m_files.remove(path, [&] {
        requireClosed(find(path).get());
        return checkNotScanned().then([&] { return MemoryFileSystem::remove(path); });
    });
}

Result<void> MemoryDisk::checkNotScanned()
{
    if (m_failuresLeft == 0 && ++m_attempts % 3 == 0)
        m_failuresLeft = scannerHolds + 1;
    m_failuresLeft = std::max(m_failuresLeft - 1, 0);
    if (m_failuresLeft > 0)
        return fail(ErrorCode::Locked, "The virus scanner has the file.");
    return {};
}

void MemoryDisk::requireClosed(const Node* node) const
{
    if (m_open.contains(node))
        qFatal("Windows would refuse to rename or remove this file, because we have it open.");
    if (node) {
        for (const auto& [name, child] : node->entries)
            requireClosed(child.get());
    }
}

Result<void> MemoryDisk::operate(ErrorCode failure)
{
    const int number = operations++;
    if (number == failsAt || (diesAt && number >= diesAt))
        return fail(failure, "The disk failed.");
    return {};
}

std::unique_ptr<File> MemoryDisk::makeFile(const Path& path, const NodePtr& node)
{
    return std::make_unique<FailingFile>(*this, MemoryFileSystem::makeFile(path, node), node,
                                         path.string().ends_with(".log"));
}

Result<void> MemoryDisk::changeEntries(Node& folder, const Entries& change)
{
    if (auto allowed = operate(); !allowed)
        return allowed;
    m_synced[folder.identity].laterChanges.push_back(change);
    return MemoryFileSystem::changeEntries(folder, change);
}

Result<void> MemoryDisk::syncFolder(const Path& folder)
{
    ++syncs;
    const NodePtr node = find(folder);
    if (!node)
        return MemoryFileSystem::syncFolder(folder);
    auto allowed = operate(ErrorCode::Io);
    if (allowed)
        m_synced[node->identity] = {{}, node->entries, {}};
    return allowed;
}

Result<std::unique_ptr<FileLock>> MemoryDisk::lock(const Path& /*path*/)
{
    return std::make_unique<FileLock>();
}

} // namespace minikafka::testing
