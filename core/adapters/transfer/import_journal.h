// How far an import has got, kept in a small file until it is done. If it is cancelled or killed, the same import of
// the same rows finds that file and goes on, so that each row is appended once. More rows may have been added at the
// end.
//
// The file is always a little behind the topic. The rows after it are looked for in the topic itself, from the offsets
// that it names.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/record/record.h"

namespace minikafka::transfer {

/// Goes on from `earlier`, so it can cover a whole file.
[[nodiscard]] std::uint64_t fingerprintOf(const Payload& payload, std::uint64_t earlier = 0);

/// The first rows of a file, or all of them.
struct RowsSeen {
    std::int64_t count = 0;
    std::uint64_t fingerprint = 0;

    bool operator==(const RowsSeen&) const = default;
};

struct ImportProgress {
    std::int64_t rows = 0;    ///< This many of the first rows are in the topic.
    std::vector<Offset> ends; ///< For each partition. No later row lies before it.
    /// One of those rows. If another record is in its place, the topic has been cut, or deleted and made again.
    int witnessPartition = -1;
    Offset witnessOffset = 0;
    std::uint64_t witnessFingerprint = 0;
    RowsSeen file = {}; ///< As it was then.
};

class ImportJournal {
public:
    /// `fingerprint` is of the topic and the first row.
    ImportJournal(const Path& folder, std::uint64_t fingerprint);

    [[nodiscard]] const Path& file() const { return m_file; }

    /// Nothing, if no such import was begun and left unfinished. `ends` is empty if the file is damaged.
    [[nodiscard]] std::optional<ImportProgress> load() const;
    Result<void> store(const ImportProgress& progress) const;
    void remove() const;

private:
    Path m_file;
};

} // namespace minikafka::transfer
