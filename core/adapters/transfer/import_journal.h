// Saves the progress of an import in a small file, until the import is done. If the import is cancelled or killed, a
// second import of the same rows finds the file and continues, so that each row is appended once. The user may have
// added rows at the end in between.
//
// The journal is always a little behind the topic. So the second import searches the topic for the later rows, starting
// at the offsets that the journal names.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/record/record.h"

namespace minikafka::transfer {

/// A hash of the payload. Pass the hash of the rows before it as `earlier` to get the hash of a whole file.
[[nodiscard]] std::uint64_t fingerprintOf(const Payload& payload, std::uint64_t earlier = 0);

/// The first rows of a file, or all of them.
struct RowsSeen {
    std::int64_t count = 0;
    std::uint64_t fingerprint = 0;

    bool operator==(const RowsSeen&) const = default;
};

struct ImportProgress {
    std::int64_t rows = 0;    ///< This many of the first rows are in the topic.
    std::vector<Offset> ends; ///< For each partition: the offset from which later rows can be stored.
    /// The "witness" is one row that was stored. If another record is at its offset now, the topic was truncated, or
    /// deleted and created again.
    int witnessPartition = -1;
    Offset witnessOffset = 0;
    std::uint64_t witnessFingerprint = 0;
    RowsSeen file = {}; ///< The rows of the file when this was saved.
};

struct ImportJournal {
    FileSystem& disk;
    Path file; ///< Its name is a fingerprint of the topic and the first row.

    /// Returns nothing if there is no unfinished import of these rows. `ends` is empty if the journal is damaged.
    [[nodiscard]] std::optional<ImportProgress> load() const;
    Result<void> store(const ImportProgress& progress) const;
    void remove() const;
};

} // namespace minikafka::transfer
