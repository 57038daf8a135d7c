#include "core/base/io/posix_file_system.h"

#include "core/base/io/posix_calls.h"
#include "core/base/text/text.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace minikafka {
namespace {

using posix::cannot;
using posix::codeFor;
using posix::newFileMode;

FileState stateFrom(const struct stat& status)
{
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    // Unsigned, so that a nonsensical date wraps round instead of overflowing: we only ever compare it.
    const auto nanoseconds = (std::uint64_t(modified.tv_sec) * 1'000'000'000U) + std::uint64_t(modified.tv_nsec);
    return {status.st_ino, status.st_size, static_cast<std::int64_t>(nanoseconds)};
}

class Descriptor final : public FileLock {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() override { ::close(m_number); }

private:
    int m_number;
};

} // namespace

class PosixFileSystem::PosixFile final : public File {
public:
    PosixFile(PosixFileSystem& owner, Path path)
        : m_holders(owner.m_holders)
        , m_calls(owner.m_calls)
        , m_path(std::move(path))
    {
    }
    PosixFile(const PosixFile&) = delete;
    PosixFile& operator=(const PosixFile&) = delete;
    ~PosixFile() override { release(); }

    /// Makes sure that we hold a descriptor, taking one from the least recently used file if need be.
    Result<void> acquire(bool toWrite, int extraFlags = 0)
    {
        if (m_descriptor >= 0 && (m_writable || !toWrite)) {
            m_holders.splice(m_holders.begin(), m_holders, m_place);
            return {};
        }
        release();
        if (m_holders.size() >= maxOpenDescriptors)
            m_holders.back()->release();

        // O_NONBLOCK does nothing to a regular file, but keeps a named pipe from hanging the broker.
        constexpr int always = O_CLOEXEC | O_NONBLOCK;
        ++m_calls.others;
        m_descriptor = ::open(m_path.c_str(), always | O_RDWR | O_APPEND | extraFlags, newFileMode);
        const int refusal = errno;
        m_writable = m_descriptor >= 0;
        if (!m_writable && !toWrite && codeFor(refusal) == ErrorCode::ReadOnly) {
            ++m_calls.others;
            m_descriptor = ::open(m_path.c_str(), always | O_RDONLY);
        }
        if (m_descriptor < 0)
            return cannot(toWrite ? "write" : "open", m_path, refusal);
        m_place = m_holders.insert(m_holders.begin(), this);
        return {};
    }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        if (auto held = acquire(false); !held)
            return fail(held.error());
        return posix::read(m_descriptor, m_path, position, buffer, m_calls);
    }

    Result<void> append(std::string_view bytes) override
    {
        if (auto held = acquire(true); !held)
            return held;
        return posix::write(m_descriptor, m_path, std::nullopt, bytes, m_calls);
    }

    Result<void> truncate(FilePosition end) override
    {
        if (auto held = acquire(true); !held)
            return held;
        ++m_calls.others;
        if (::ftruncate(m_descriptor, end.bytes) != 0)
            return cannot("shorten", m_path);
        return {};
    }

    Result<void> sync() override
    {
        if (auto held = acquire(false); !held)
            return held;
        return posix::sync(m_descriptor, m_path, m_calls);
    }

    Result<FileState> state() override
    {
        if (auto held = acquire(false); !held)
            return fail(held.error());
        struct stat status{};
        ++m_calls.others;
        if (::fstat(m_descriptor, &status) != 0)
            return cannot("examine", m_path);
        return stateFrom(status);
    }

private:
    void release()
    {
        if (m_descriptor < 0)
            return;
        ++m_calls.others;
        ::close(std::exchange(m_descriptor, -1));
        m_holders.erase(m_place);
    }

    std::list<PosixFile*>& m_holders;
    DiskCalls& m_calls;
    std::list<PosixFile*>::iterator m_place;
    Path m_path;
    int m_descriptor = -1;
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
    if (::stat(path.c_str(), &status) != 0)
        return cannot("find", path);
    return stateFrom(status);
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
    if (error)
        return cannot("make the folder", folder, error.value());
    return {};
}

Result<void> PosixFileSystem::rename(const Path& from, const Path& to)
{
    ++m_calls.others;
    if (::rename(from.c_str(), to.c_str()) != 0)
        return cannot("replace", to);
    return {};
}

Result<void> PosixFileSystem::remove(const Path& path)
{
    ++m_calls.others;
    if (::remove(path.c_str()) != 0)
        return cannot("remove", path);
    return {};
}

Result<void> PosixFileSystem::syncFolder(const Path& folder)
{
    const int number = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (number < 0)
        return cannot("sync", folder);
    const Descriptor closer(number);
    m_calls.others += 2;
    ++m_calls.syncs;
    if (::fsync(number) != 0 && errno != EINVAL) // EINVAL: this kind of file system has nothing to sync in a folder.
        return cannot("sync", folder);
    return {};
}

Result<std::unique_ptr<FileLock>> PosixFileSystem::lock(const Path& path)
{
    const int number = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, newFileMode);
    if (number < 0)
        return cannot("write", path);
    auto held = std::make_unique<Descriptor>(number);
    if (::flock(number, LOCK_EX | LOCK_NB) == 0)
        return held;
    if (errno == EWOULDBLOCK)
        return fail(ErrorCode::Locked, concat(path.string(), " is locked."));
    return cannot("lock", path);
}

} // namespace minikafka
