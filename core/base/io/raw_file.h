// A file as any other program would use it, with what a log never needs: writing in the middle, and control of the page
// cache. The speed lab (lab/experiment.h) uses it for the designs that it compares with Kafka's.
//
// The *page cache* is the memory in which the operating system keeps what was lately written or read. A write only has
// to reach it, and a read that finds its bytes there never touches the disk.
#pragma once

#include "core/base/io/disk_calls.h"
#include "core/base/io/file_system.h"

#include <optional>

namespace minikafka {

class RawFile {
public:
    /// Creates the file if it is missing. Its reads, writes and syncs are added to `calls`.
    static Result<std::shared_ptr<RawFile>> open(const Path& path, DiskCalls& calls);
    RawFile(const RawFile&) = delete;
    RawFile& operator=(const RawFile&) = delete;
    ~RawFile();

    Result<std::size_t> read(FilePosition position, std::span<char> buffer);
    Result<void> write(FilePosition position, std::string_view bytes);
    Result<void> sync();

    /// Asks the operating system to drop the file from the page cache. It is free to refuse, and it always keeps what
    /// has not been synced. So ask cachedShare() afterwards.
    void evict() const;
    /// How much of the file is in the page cache, from 0 to 1. Nothing, if the operating system will not say.
    [[nodiscard]] std::optional<double> cachedShare() const;

private:
    RawFile(int descriptor, Path path, DiskCalls& calls);

    int m_descriptor;
    Path m_path;
    DiskCalls& m_calls;
};

/// How many bytes the operating system has read from a disk for this thread. Only Linux reports this.
[[nodiscard]] std::optional<std::int64_t> bytesFetchedFromDisk();

} // namespace minikafka
