// A file of fixed-size entries, sorted by key, that says roughly where to look. A segment has two:
//
//     .index       int32 a batch's last offset, minus the segment's base  ->  int32 the byte at which that batch starts
//     .timeindex   int64 the largest timestamp so far                     ->  int32 the offset, likewise, that has it
//
// An index is never synced and has no checksum, because the log is the truth: whoever uses an entry checks it against
// the batch that it points to, and a wrong one has the index rebuilt. For the same reason a failed write is no error.
// The entries wait in memory, where they can be searched just as well.
//
// Kafka maps an index into memory. We read one page of it for each search, and remember the first key of each page.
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

    SparseIndex(FileSystem& disk, Path path, Kind kind);

    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] std::int64_t entryBytes() const { return m_kind == Kind::Offsets ? 8 : 12; }
    [[nodiscard]] std::int64_t count() const { return m_stored + (std::ssize(m_waiting) / entryBytes()); }

    /// Forgets all else, and takes the file to hold this many entries.
    void reset(std::int64_t stored);
    void add(Entry entry);
    void cutTo(std::int64_t count);
    /// Appends the entries that wait, if it can.
    void write();
    /// After reset(0) and add(): makes the file hold just those entries. Answers whether it held anything else.
    Result<bool> rewrite();

    /// The number of the last entry whose key is at most `key`, and that entry. Nothing if there is none.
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
