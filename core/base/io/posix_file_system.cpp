#include "core/base/io/posix_file_system.h"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace minikafka {
namespace {

using posix::cannot;

Result<FileState> stateFrom(const struct stat& status)
{
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    // Unsigned, so that a nonsensical date wraps round instead of overflowing: we only ever compare it.
    const auto nanoseconds = (std::uint64_t(modified.tv_sec) * 1'000'000'000U) + std::uint64_t(modified.tv_nsec);
    return FileState{status.st_ino, status.st_size, static_cast<std::int64_t>(nanoseconds)};
}

/// The lock ends when the file is closed.
struct LockedFile final : FileLock, RawFile {
    using RawFile::RawFile;
};

} // namespace

class PosixFileSystem::PosixFile final : public File {
public:
    PosixFile(PosixFileSystem& owner, Path path) : m_owner(owner), m_file(std::move(path), owner.m_calls) {}
    ~PosixFile() override { release(); }

    /// Makes sure that we hold a descriptor, taking one from the least recently used file if need be.
    Result<void> acquire(bool toWrite, int extraFlags = 0)
    {
        auto& holders = m_owner.m_holders;
        if (m_file.isOpen() && (m_writable || !toWrite)) {
            holders.splice(holders.begin(), holders, m_place);
            return {};
        }
        release();
        if (holders.size() >= maxOpenDescriptors)
            holders.back()->release();

        // O_NONBLOCK does nothing to a regular file, but keeps a named pipe from hanging the broker.
        ++m_owner.m_calls.others;
        m_writable = m_file.openWith(O_NONBLOCK | O_RDWR | O_APPEND | extraFlags);
        const int refusal = errno;
        if (!m_writable && !toWrite && posix::codeFor(refusal) == ErrorCode::ReadOnly) {
            ++m_owner.m_calls.others;
            m_file.openWith(O_NONBLOCK | O_RDONLY);
        }
        if (!m_file.isOpen())
            return cannot(toWrite ? "write" : "open", m_file.path(), refusal);
        m_place = holders.insert(holders.begin(), this);
        return {};
    }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        const auto held = acquire(false);
        return held ? m_file.read(position, buffer) : fail(held.error());
    }

    Result<void> append(std::string_view bytes) override
    {
        const auto held = acquire(true);
        return held ? m_file.append(bytes) : held;
    }

    Result<void> truncate(FilePosition end) override
    {
        if (auto held = acquire(true); !held)
            return held;
        ++m_owner.m_calls.others;
        return ::ftruncate(m_file.descriptor(), end.bytes) == 0 ? Result<void>{} : cannot("shorten", m_file.path());
    }

    Result<void> sync() override
    {
        const auto held = acquire(false);
        return held ? m_file.sync() : held;
    }

    Result<FileState> state() override
    {
        if (auto held = acquire(false); !held)
            return fail(held.error());
        struct stat status{};
        ++m_owner.m_calls.others;
        return ::fstat(m_file.descriptor(), &status) == 0 ? stateFrom(status) : cannot("examine", m_file.path());
    }

private:
    void release()
    {
        if (!m_file.isOpen())
            return;
        ++m_owner.m_calls.others;
        m_file.close();
        m_owner.m_holders.erase(m_place);
    }

    PosixFileSystem& m_owner;
    RawFile m_file;
    std::list<PosixFile*>::iterator m_place;
    bool m_writable = false;
};

Result<std::unique_ptr<File>> PosixFileSystem::open(const Path& path, OpenMode mode)
{
    const bool startEmpty = mode == OpenMode::StartEmpty;
    const int flags = (mode == OpenMode::Existing ? 0 : O_CREAT) | (startEmpty ? O_TRUNC : 0);
    auto file = std::make_unique<PosixFile>(*this, path);
    if (auto held = file->acquire(startEmpty, flags); !held)
        return fail(held.error());
    return file;
}

Result<FileState> PosixFileSystem::state(const Path& path)
{
    struct stat status{};
    ++m_calls.others;
    return ::stat(path.c_str(), &status) == 0 ? stateFrom(status) : cannot("find", path);
}

Result<std::vector<std::string>> PosixFileSystem::list(const Path& folder)
{
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename().string());
    if (error)
        return cannot("list", folder, error.value());
    std::sort(names.begin(), names.end());
    return names;
}

Result<void> PosixFileSystem::makeFolder(const Path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return error ? cannot("make the folder", folder, error.value()) : Result<void>{};
}

Result<void> PosixFileSystem::rename(const Path& from, const Path& to)
{
    ++m_calls.others;
    return ::rename(from.c_str(), to.c_str()) == 0 ? Result<void>{} : cannot("replace", to);
}

Result<void> PosixFileSystem::remove(const Path& path)
{
    ++m_calls.others;
    return ::remove(path.c_str()) == 0 ? Result<void>{} : cannot("remove", path);
}

Result<void> PosixFileSystem::syncFolder(const Path& folder)
{
    RawFile file(folder, m_calls);
    if (!file.openWith(O_RDONLY | O_DIRECTORY))
        return cannot("sync", folder);
    m_calls.others += 2;
    ++m_calls.syncs;
    // EINVAL: this kind of file system has nothing to sync in a folder.
    return ::fsync(file.descriptor()) == 0 || errno == EINVAL ? Result<void>{} : cannot("sync", folder);
}

Result<std::unique_ptr<FileLock>> PosixFileSystem::lock(const Path& path)
{
    auto held = std::make_unique<LockedFile>(path, m_calls);
    if (!held->openWith(O_RDWR | O_CREAT))
        return cannot("write", path);
    if (::flock(held->descriptor(), LOCK_EX | LOCK_NB) == 0)
        return held;
    return errno == EWOULDBLOCK ? fail(ErrorCode::Locked, path.string() + " is locked.") : cannot("lock", path);
}

} // namespace minikafka
