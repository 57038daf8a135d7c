#include "tests/support/faulty_disk.h"

#include "core/base/text/text.h"

#include <tuple>

namespace minikafka::testing {

class FaultyDisk::FaultyFile final : public File {
public:
    FaultyFile(FaultyDisk& disk, Path path, std::unique_ptr<File> real)
        : m_disk(disk)
        , m_path(std::move(path))
        , m_real(std::move(real))
    {
    }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        auto count = m_real->read(position, buffer);
        m_disk.bytesRead += static_cast<std::int64_t>(count.value_or(0));
        return count;
    }

    Result<void> append(std::string_view bytes) override
    {
        if (m_disk.freeBytes && std::ssize(bytes) > *m_disk.freeBytes)
            return fail(ErrorCode::DiskFull, "The disk is full.");
        if (m_disk.freeBytes)
            *m_disk.freeBytes -= std::ssize(bytes);
        m_disk.m_syncedBytes.try_emplace(m_path, m_real->state()->sizeBytes);
        auto allowed = m_disk.allowWrite();
        if (allowed)
            return m_real->append(bytes);
        std::ignore = m_real->append(bytes.substr(0, bytes.size() / 2));
        return allowed;
    }

    Result<void> truncate(FilePosition end) override
    {
        return m_disk.failsTruncates ? fail(ErrorCode::Io, "The truncate failed.") : m_real->truncate(end);
    }

    Result<void> sync() override
    {
        ++m_disk.syncs;
        if (m_disk.failsSyncs)
            return fail(ErrorCode::Io, "The sync failed.");
        m_disk.m_syncedBytes.erase(m_path);
        return {};
    }

    Result<FileState> state() override { return m_real->state(); }

private:
    FaultyDisk& m_disk;
    Path m_path;
    std::unique_ptr<File> m_real;
};

Result<void> FaultyDisk::allowWrite()
{
    ++writes;
    if (isReadOnly)
        return fail(ErrorCode::ReadOnly, "The disk is read-only.");
    if (writesUntilFull && (*writesUntilFull)-- <= 0)
        return fail(ErrorCode::DiskFull, "The disk is full.");
    return {};
}

void FaultyDisk::losePower(double keptShare)
{
    for (const auto& [path, synced] : std::exchange(m_syncedBytes, {})) {
        if (const auto now = m_real.state(path); now && now->sizeBytes > synced) {
            const auto kept = static_cast<std::int64_t>(static_cast<double>(now->sizeBytes - synced) * keptShare);
            std::filesystem::resize_file(path, static_cast<std::uintmax_t>(synced + kept));
        }
    }
}

Result<std::unique_ptr<File>> FaultyDisk::open(const Path& path, OpenMode mode)
{
    if (auto allowed = mode != OpenMode::Existing && !m_real.state(path) ? allowWrite() : Result<void>{}; !allowed)
        return fail(allowed.error());
    auto real = m_real.open(path, mode);
    if (!real)
        return real;
    return std::make_unique<FaultyFile>(*this, path, std::move(*real));
}

Result<FileState> FaultyDisk::state(const Path& path)
{
    auto exact = m_real.state(path);
    return exact || !ignoresCase ? exact : m_real.state(path.parent_path() / lowerCased(path.filename().string()));
}

Result<void> FaultyDisk::makeFolder(const Path& folder)
{
    const auto allowed = m_real.state(folder) ? Result<void>{} : allowWrite();
    return allowed ? m_real.makeFolder(folder) : allowed;
}

Result<void> FaultyDisk::rename(const Path& from, const Path& to)
{
    if (auto allowed = allowWrite(); !allowed)
        return allowed;
    m_syncedBytes.erase(to);
    if (const auto unsynced = m_syncedBytes.extract(from))
        m_syncedBytes[to] = unsynced.mapped();
    return m_real.rename(from, to);
}

Result<void> FaultyDisk::remove(const Path& path)
{
    m_syncedBytes.erase(path);
    if (freeBytes && std::filesystem::is_regular_file(path))
        *freeBytes += m_real.state(path)->sizeBytes;
    return m_real.remove(path);
}

Result<void> FaultyDisk::syncFolder(const Path& /*folder*/)
{
    return failsSyncs ? fail(ErrorCode::Io, "The sync failed.") : Result<void>{};
}

Result<std::unique_ptr<FileLock>> FaultyDisk::lock(const Path& path)
{
    return isReadOnly ? fail(ErrorCode::ReadOnly, "The disk is read-only.") : m_real.lock(path);
}

} // namespace minikafka::testing
