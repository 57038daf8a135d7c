// A file of fixed-size entries, sorted by key, that says roughly where to look. A segment has two:
//
//     .index       int32 a batch's last offset, minus the segment's base  ->  int32 the byte at which that batch starts
//     .timeindex   int64 the largest timestamp so far                     ->  int32 the offset, likewise, that has it
//
// An index is never synced and has no checksum, because it can be rebuilt from the log. The caller checks each entry
// against the batch that it points to, and rebuilds the index if the entry is wrong. For the same reason a failed write
// is not an error: the unwritten entries stay in memory, and searches find them there.
//
// Kafka maps an index into memory. We read one page of it for each search, and cache the first key of each page.
#pragma once

#include "core/base/io/file_system.h"

#include <optional>

namespace minikafka {

class SparseIndex {
public:
    enum class Kind { Offsets, Times };
    struct Entry {
        std::int64_t key = 0;
        std::int32_t value = 0;
    };

    SparseIndex(FileSystem& disk, Path path, Kind kind) : m_disk(disk), m_path(std::move(path)), m_kind(kind) {}

    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] std::int64_t entryBytes() const { return m_kind == Kind::Offsets ? 8 : 12; }
    [[nodiscard]] std::int64_t count() const { return m_stored + (std::ssize(m_waiting) / entryBytes()); }

    /// Drops the entries in memory, and assumes that the file holds `stored` entries.
    void reset(std::int64_t stored);
    void add(Entry entry);
    void cutTo(std::int64_t count);
    /// Appends the unwritten entries to the file. If that fails, they stay in memory.
    void write();
    /// Call this after reset(0) and add(). Makes the file hold exactly the added entries. Returns whether it changed.
    Result<bool> rewrite();

    /// Returns the last entry whose key is at most `key`, with its number. Returns nothing if there is no such entry.
    Result<std::optional<std::pair<std::int64_t, Entry>>> floor(std::int64_t key);
    Result<std::vector<Entry>> entries(std::int64_t first, std::int64_t most);

private:
    Result<void> openFile();
    Result<std::string> bytesOf(std::int64_t first, std::int64_t most);
    [[nodiscard]] Entry entryAt(std::string_view bytes, std::int64_t number) const;

    FileSystem& m_disk;
    Path m_path;
    Kind m_kind;
    std::unique_ptr<File> m_file;
    std::int64_t m_stored = 0;
    std::string m_waiting;
    bool m_needsCut = true; ///< The file may hold more than `m_stored` entries.
    std::vector<std::optional<std::int64_t>> m_pageKeys;
};

} // namespace minikafka
