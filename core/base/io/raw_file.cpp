#include "core/base/io/raw_file.h"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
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

} // namespace

ErrorCode posix::codeFor(int number)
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

tl::unexpected<Error> posix::cannot(const char* action, const Path& path, int number)
{
    return fail(codeFor(number), "Cannot ", action, " ", path.string(), ": ", std::generic_category().message(number),
                ".");
}

Result<std::shared_ptr<RawFile>> RawFile::open(const Path& path, DiskCalls& calls)
{
    auto file = std::make_shared<RawFile>(path, calls);
    if (!file->openWith(O_RDWR | O_CREAT))
        return posix::cannot("write", path);
    return file;
}

bool RawFile::openWith(int flags)
{
    constexpr unsigned newFileMode = 0666; // The user's umask narrows it.
    m_descriptor = ::open(m_path.c_str(), flags | O_CLOEXEC, newFileMode);
    return isOpen();
}

void RawFile::close()
{
    if (isOpen())
        ::close(std::exchange(m_descriptor, -1));
}

Result<std::size_t> RawFile::read(FilePosition position, std::span<char> buffer)
{
    std::size_t total = 0;
    while (total < buffer.size()) {
        const auto rest = buffer.subspan(total);
        ++m_calls.reads;
        const ssize_t count = ::pread(m_descriptor, rest.data(), rest.size(), (position + total).bytes);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return posix::cannot("read", m_path);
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
        const ssize_t count = position ? ::pwrite(m_descriptor, rest.data(), rest.size(), (*position + total).bytes)
                                       : ::write(m_descriptor, rest.data(), rest.size());
        if (count < 0 && errno != EINTR)
            return posix::cannot("write", m_path);
        total += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    m_calls.bytesWritten += std::ssize(bytes);
    return {};
}

Result<void> RawFile::sync()
{
    ++m_calls.syncs;
#ifdef __APPLE__
    const int status = ::fcntl(m_descriptor, F_FULLFSYNC);
#else
    const int status = ::fdatasync(m_descriptor);
#endif
    return status == 0 ? Result<void>{} : posix::cannot("sync", m_path);
}

void RawFile::evict() const
{
#ifdef POSIX_FADV_DONTNEED
    ::posix_fadvise(m_descriptor, 0, 0, POSIX_FADV_DONTNEED);
#else
    withMapping(m_descriptor, [](void* start, std::size_t size) { return ::msync(start, size, MS_INVALIDATE) == 0; });
#endif
}

std::optional<double> RawFile::cachedShare() const
{
#ifdef __APPLE__
    std::vector<char> pages;
#else
    std::vector<unsigned char> pages;
#endif
    const bool isKnown = withMapping(m_descriptor, [&](void* start, std::size_t size) {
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

} // namespace minikafka
