#include "core/base/io/posix_calls.h"

#include "core/base/text/text.h"

#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace minikafka::posix {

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

tl::unexpected<Error> cannot(const char* action, const Path& path, int number)
{
    return fail(codeFor(number),
                concat("Cannot ", action, " ", path.string(), ": ", std::generic_category().message(number), "."));
}

Result<std::size_t> read(int descriptor, const Path& path, FilePosition position, std::span<char> buffer,
                         DiskCalls& calls)
{
    std::size_t total = 0;
    while (total < buffer.size()) {
        const auto rest = buffer.subspan(total);
        ++calls.reads;
        const ssize_t count = ::pread(descriptor, rest.data(), rest.size(), (position + total).bytes);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return cannot("read", path);
        total += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    calls.bytesRead += static_cast<std::int64_t>(total);
    return total;
}

Result<void> write(int descriptor, const Path& path, std::optional<FilePosition> position, std::string_view bytes,
                   DiskCalls& calls)
{
    for (std::size_t total = 0; total < bytes.size();) {
        const auto rest = bytes.substr(total);
        ++calls.writes;
        const ssize_t count = position ? ::pwrite(descriptor, rest.data(), rest.size(), (*position + total).bytes)
                                       : ::write(descriptor, rest.data(), rest.size());
        if (count < 0 && errno != EINTR)
            return cannot("write", path);
        total += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    calls.bytesWritten += std::ssize(bytes);
    return {};
}

Result<void> sync(int descriptor, const Path& path, DiskCalls& calls)
{
    ++calls.syncs;
#ifdef __APPLE__
    const int status = ::fcntl(descriptor, F_FULLFSYNC);
#else
    const int status = ::fdatasync(descriptor);
#endif
    if (status != 0)
        return cannot("sync", path);
    return {};
}

} // namespace minikafka::posix
