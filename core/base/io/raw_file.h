// The system calls on files. posix/ and windows/ each implement this header. A careful program must go on after a short
// count or an interruption, and turn a failure into a sentence. DiskFileSystem is built on this.
//
// It also has what a log never needs: writing in the middle, and control of the page cache. The speed lab
// (lab/experiment.h) uses those for the designs that it compares with Kafka's.
//
// The *page cache* is the memory in which the operating system keeps what was lately written or read. A write only has
// to reach it, and a read that finds its bytes there never touches the disk.
#pragma once

#include "core/base/io/file_system.h"

#include <optional>

namespace minikafka {

/// Counts of system calls on files. Each call is counted where it is made, so the figures are exact.
struct DiskCalls {
    std::int64_t writes = 0;
    std::int64_t reads = 0;
    std::int64_t syncs = 0;
    std::int64_t others = 0; ///< Opening, closing, asking for a file's size, and so on.
    std::int64_t bytesWritten = 0;
    std::int64_t bytesRead = 0;

    [[nodiscard]] std::int64_t total() const { return writes + reads + syncs + others; }
    [[nodiscard]] std::int64_t bytes() const { return bytesWritten + bytesRead; }
    [[nodiscard]] DiskCalls since(const DiskCalls& earlier) const
    {
        return {writes - earlier.writes,
                reads - earlier.reads,
                syncs - earlier.syncs,
                others - earlier.others,
                bytesWritten - earlier.bytesWritten,
                bytesRead - earlier.bytesRead};
    }
};

class RawFile {
public:
    enum class Access { Read, Append, Write };

    /// Opens the file with Access::Write, and creates it if it is missing.
    static Result<std::shared_ptr<RawFile>> create(const Path& path, DiskCalls& calls);
    /// Opens nothing yet. The file's reads, writes and syncs are added to `calls`.
    RawFile(Path path, DiskCalls& calls) : m_path(std::move(path)), m_calls(calls) {}
    RawFile(const RawFile&) = delete;
    RawFile& operator=(const RawFile&) = delete;
    ~RawFile() { close(); }

    /// If it fails, a file that was open stays open.
    Result<void> open(Access access, OpenMode mode);
    void close();
    [[nodiscard]] bool isOpen() const { return m_handle != -1; }
    [[nodiscard]] const Path& path() const { return m_path; }

    /// Reads fewer bytes than `buffer` holds only at the end of the file.
    Result<std::size_t> read(FilePosition position, std::span<char> buffer);
    Result<void> write(FilePosition position, std::string_view bytes) { return put(position, bytes); }
    /// The file must have been opened for appending.
    Result<void> append(std::string_view bytes) { return put(std::nullopt, bytes); }
    Result<void> truncate(FilePosition end);
    Result<void> sync();
    Result<FileState> state();
    /// Keeps other processes from locking the file, until it is closed. They can still read and write it.
    Result<void> lock();

    /// Asks the operating system to drop the file from the page cache. It is free to refuse, and it always keeps what
    /// has not been synced. So ask cachedShare() afterwards.
    void evict() const;
    /// How much of the file is in the page cache, from 0 to 1. Nothing, if the operating system will not say.
    [[nodiscard]] std::optional<double> cachedShare() const;

private:
    Result<void> put(std::optional<FilePosition> position, std::string_view bytes);

    std::intptr_t m_handle = -1;                ///< A file descriptor, or on Windows a handle.
    [[maybe_unused]] bool m_hasChanged = false; ///< Since its time of change was last set. Only Windows needs this.
    Path m_path;
    DiskCalls& m_calls;
};

/// How many bytes the operating system has read from a disk for this thread. Only Linux reports this.
[[nodiscard]] std::optional<std::int64_t> bytesFetchedFromDisk();

/// The calls that need no open file. FileSystem says what each does.
namespace os {
Result<FileState> state(const Path& path);
Result<std::vector<std::string>> list(const Path& folder);
Result<void> makeFolder(const Path& folder);
Result<void> rename(const Path& from, const Path& to);
Result<void> remove(const Path& path);
Result<void> syncFolder(const Path& folder);
/// Whether `folder` is a real folder, not a link, that only this user can change.
[[nodiscard]] bool isPrivateFolder(const Path& folder);
} // namespace os

} // namespace minikafka
