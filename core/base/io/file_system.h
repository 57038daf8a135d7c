// Every byte that the broker stores passes through these two interfaces. The app hands it the real disk
// (disk_file_system.h) or one in memory (memory_file_system.h). Tests hand it one that fills up, fails a sync or loses
// power.
//
// Two words matter for durability. A *write* hands bytes to the operating system: they survive the death of our
// process, but not of the machine. A *sync* waits until they are on the device.
#pragma once

#include "core/base/io/path.h"
#include "core/base/io/result.h"

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace minikafka {

/// A place in a file, counted in bytes. It is a type of its own so that it cannot be mixed up with an Offset,
/// which counts records.
struct FilePosition {
    std::int64_t bytes = 0;

    bool operator==(const FilePosition&) const = default;
    std::strong_ordering operator<=>(const FilePosition&) const = default;
    FilePosition operator+(std::size_t count) const { return {bytes + static_cast<std::int64_t>(count)}; }
    std::int64_t operator-(FilePosition earlier) const { return bytes - earlier.bytes; }
};

/// Enough about a file to notice that somebody else has changed or replaced it.
struct FileState {
    std::uint64_t identity = 0;
    std::int64_t sizeBytes = 0;
    std::int64_t modifiedNs = 0;

    bool operator==(const FileState&) const = default;
};

/// An open file. A log only ever grows at its end, so there is no way to write in the middle.
class File {
public:
    virtual ~File() = default;

    /// Fills `buffer` from `position` and returns how many bytes there were: fewer only at the end of the file.
    virtual Result<std::size_t> read(FilePosition position, std::span<char> buffer) = 0;
    /// If this fails, any prefix of `bytes` may have been written.
    virtual Result<void> append(std::string_view bytes) = 0;
    virtual Result<void> truncate(FilePosition end) = 0;
    virtual Result<void> sync() = 0;
    virtual Result<FileState> state() = 0;
};

/// Held for as long as the object lives, or until the process dies, however it dies.
class FileLock {
public:
    virtual ~FileLock() = default;
};

enum class OpenMode {
    Existing,        ///< Fails with NotFound if there is no such file.
    CreateIfMissing, ///< Keeps what the file holds.
    StartEmpty,      ///< Creates the file, or empties it.
};

/// Must outlive the files that it opens.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    virtual Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) = 0;
    /// Fails with NotFound if nothing has that path.
    virtual Result<FileState> state(const Path& path) = 0;
    /// The names in a folder, sorted.
    virtual Result<std::vector<std::string>> list(const Path& folder) = 0;
    /// Makes the folder and any missing parents. It is no error if it exists.
    virtual Result<void> makeFolder(const Path& folder) = 0;
    /// Atomic: whoever opens `to` sees the old file or the new one, never a mixture.
    virtual Result<void> rename(const Path& from, const Path& to) = 0;
    /// Removes a file or an empty folder.
    virtual Result<void> remove(const Path& path) = 0;
    /// A file's name lives in its folder, so a new or renamed file is durable only once the folder is synced too.
    virtual Result<void> syncFolder(const Path& folder) = 0;
    /// Fails with Locked, at once, if the lock is held.
    virtual Result<std::unique_ptr<FileLock>> lock(const Path& path) = 0;
};

} // namespace minikafka
