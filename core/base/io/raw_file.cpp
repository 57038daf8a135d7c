#include "core/base/io/raw_file.h"

#include "core/base/io/posix_calls.h"

#include <algorithm>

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

Result<std::shared_ptr<RawFile>> RawFile::open(const Path& path, DiskCalls& calls)
{
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, posix::newFileMode);
    if (descriptor < 0)
        return posix::cannot("write", path);
    return std::shared_ptr<RawFile>(new RawFile(descriptor, path, calls));
}

RawFile::RawFile(int descriptor, Path path, DiskCalls& calls)
    : m_descriptor(descriptor)
    , m_path(std::move(path))
    , m_calls(calls)
{
}

RawFile::~RawFile()
{
    ::close(m_descriptor);
}

Result<std::size_t> RawFile::read(FilePosition position, std::span<char> buffer)
{
    return posix::read(m_descriptor, m_path, position, buffer, m_calls);
}

Result<void> RawFile::write(FilePosition position, std::string_view bytes)
{
    return posix::write(m_descriptor, m_path, position, bytes, m_calls);
}

Result<void> RawFile::sync()
{
    return posix::sync(m_descriptor, m_path, m_calls);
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
#ifdef __linux__
    std::vector<unsigned char> pages;
#else
    std::vector<char> pages;
#endif
    const bool isKnown = withMapping(m_descriptor, [&](void* start, std::size_t size) {
        const auto pageBytes = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
        pages.resize((size + pageBytes - 1) / pageBytes);
        return ::mincore(start, size, pages.data()) == 0;
    });
    if (!isKnown)
        return std::nullopt;
    const auto cached = std::count_if(pages.begin(), pages.end(), [](auto page) { return page % 2 != 0; });
    return static_cast<double>(cached) / static_cast<double>(pages.size());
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
