// The system calls on files, for Linux, macOS and a browser.
#include "core/base/io/raw_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace minikafka {
namespace {

/// Maps the whole file, touches none of it, and hands the mapping to `use`.
template <class Use>
bool withMapping(int descriptor, const Use& use)
{
    const auto size = static_cast<std::size_t>(std::max<off_t>(::lseek(descriptor, 0, SEEK_END), 0));
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (start == MAP_FAILED)
        return false;
    const bool worked = use(start, size);
    ::munmap(start, size);
    return worked;
}

ErrorCode codeFor(int number)
{
    switch (number) {
    case ENOENT:
    case ENOTDIR: return ErrorCode::NotFound;
    case ENOSPC:
    case EDQUOT:
    case EFBIG: return ErrorCode::DiskFull;
    case EACCES:
    case EPERM:
    case EROFS: return ErrorCode::ReadOnly;
    default: return ErrorCode::Io;
    }
}

tl::unexpected<Error> cannot(const char* action, const Path& path, int number = errno)
{
    return fail(codeFor(number), "Cannot ", action, " ", path.string(), ": ", std::generic_category().message(number),
                ".");
}

FileState stateFrom(const struct stat& status)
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

int descriptorOf(std::intptr_t handle)
{
    return static_cast<int>(handle);
}

} // namespace

Path::Path(std::string_view utf8) : path(utf8) {}

std::string Path::string() const
{
    return native();
}

Result<void> RawFile::open(Access access, OpenMode mode)
{
    constexpr unsigned newFileMode = 0666; // The user's umask narrows it.
    // O_NONBLOCK does nothing to a regular file, but keeps a named pipe from hanging the broker.
    const int flags = O_CLOEXEC | O_NONBLOCK | (access == Access::Read ? O_RDONLY : O_RDWR)
                      | (access == Access::Append ? O_APPEND : 0) | (mode == OpenMode::Existing ? 0 : O_CREAT)
                      | (mode == OpenMode::StartEmpty ? O_TRUNC : 0);
    const int descriptor = ::open(m_path.c_str(), flags, newFileMode);
    if (descriptor < 0)
        return cannot(access == Access::Write || mode == OpenMode::StartEmpty ? "write" : "open", m_path);
    close();
    m_handle = descriptor;
    return {};
}

void RawFile::close()
{
    if (isOpen())
        ::close(descriptorOf(std::exchange(m_handle, -1)));
}

Result<std::size_t> RawFile::read(FilePosition position, std::span<char> buffer)
{
    std::size_t total = 0;
    while (total < buffer.size()) {
        const auto rest = buffer.subspan(total);
        ++m_calls.reads;
        const ssize_t count = ::pread(descriptorOf(m_handle), rest.data(), rest.size(), (position + total).bytes);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return cannot("read", m_path);
        total += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    m_calls.bytesRead += static_cast<std::int64_t>(total);
    return total;
}

Result<void> RawFile::put(std::optional<FilePosition> position, std::string_view bytes)
{
    for (std::size_t total = 0; total < bytes.size();) {
        const auto rest = bytes.substr(total);
        ++m_calls.writes;
        const ssize_t count
            = position ? ::pwrite(descriptorOf(m_handle), rest.data(), rest.size(), (*position + total).bytes)
                       : ::write(descriptorOf(m_handle), rest.data(), rest.size());
        if (count < 0 && errno != EINTR)
            return cannot("write", m_path);
        total += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    m_calls.bytesWritten += std::ssize(bytes);
    return {};
}

Result<void> RawFile::sync()
{
    ++m_calls.syncs;
#ifdef __APPLE__
    const int status = ::fcntl(descriptorOf(m_handle), F_FULLFSYNC);
#else
    const int status = ::fdatasync(descriptorOf(m_handle));
#endif
    return status == 0 ? Result<void>{} : cannot("sync", m_path);
}

Result<void> RawFile::truncate(FilePosition end)
{
    return ::ftruncate(descriptorOf(m_handle), end.bytes) == 0 ? Result<void>{} : cannot("shorten", m_path);
}

Result<FileState> RawFile::state()
{
    struct stat status{};
    return ::fstat(descriptorOf(m_handle), &status) == 0 ? Result<FileState>(stateFrom(status))
                                                         : cannot("examine", m_path);
}

Result<void> RawFile::lock()
{
    if (::flock(descriptorOf(m_handle), LOCK_EX | LOCK_NB) == 0)
        return {};
    return errno == EWOULDBLOCK ? fail(ErrorCode::Locked, m_path.string() + " is locked.") : cannot("lock", m_path);
}

void RawFile::evict() const
{
#ifdef POSIX_FADV_DONTNEED
    ::posix_fadvise(descriptorOf(m_handle), 0, 0, POSIX_FADV_DONTNEED);
#else
    withMapping(descriptorOf(m_handle),
                [](void* start, std::size_t size) { return ::msync(start, size, MS_INVALIDATE) == 0; });
#endif
}

std::optional<double> RawFile::cachedShare() const
{
#ifdef __APPLE__
    std::vector<char> pages;
#else
    std::vector<unsigned char> pages;
#endif
    const bool isKnown = withMapping(descriptorOf(m_handle), [&](void* start, std::size_t size) {
        const auto pageBytes = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
        pages.resize((size + pageBytes - 1) / pageBytes);
        return ::mincore(start, size, pages.data()) == 0;
    });
    const auto cached = std::ranges::count_if(pages, [](auto page) { return page % 2 != 0; });
    return isKnown ? std::optional(static_cast<double>(cached) / static_cast<double>(pages.size())) : std::nullopt;
}

std::optional<std::int64_t> bytesFetchedFromDisk()
{
#ifdef RUSAGE_THREAD
    constexpr std::int64_t blockBytes = 512;
    if (rusage usage{}; ::getrusage(RUSAGE_THREAD, &usage) == 0)
        return usage.ru_inblock * blockBytes;
#endif
    return std::nullopt;
}

Result<FileState> os::state(const Path& path)
{
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? Result<FileState>(stateFrom(status)) : cannot("find", path);
}

Result<std::vector<std::string>> os::list(const Path& folder)
{
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename().string());
    if (error)
        return cannot("list", folder, error.value());
    return names;
}

Result<void> os::makeFolder(const Path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return error ? cannot("make the folder", folder, error.value()) : Result<void>{};
}

Result<void> os::rename(const Path& from, const Path& to)
{
    return ::rename(from.c_str(), to.c_str()) == 0 ? Result<void>{} : cannot("replace", to);
}

Result<void> os::remove(const Path& path)
{
    return ::remove(path.c_str()) == 0 ? Result<void>{} : cannot("remove", path);
}

Result<void> os::syncFolder(const Path& folder)
{
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot("sync", folder);
    // EINVAL: this kind of file system has nothing to sync in a folder.
    auto synced = ::fsync(descriptor) == 0 || errno == EINVAL ? Result<void>{} : cannot("sync", folder);
    ::close(descriptor);
    return synced;
}

bool os::isPrivateFolder(const Path& folder)
{
    struct stat status{};
    return ::lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid()
           && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

} // namespace minikafka
