// Opens a plain log: one pass over log.jsonl builds the index and checks every line.
//
// A crash may have cut the file short, or somebody may have edited it. The two cases are handled differently:
//
//   torn      The last line does not parse and has no line ending. We write a record and its newline together and
//             acknowledge afterwards, so nobody was told about this one. It is cut off, and its offset is used again.
//   damaged   Any other line that does not parse, or whose offset is out of order. It may well have been
//             acknowledged, so it stays in the file, reads step over it, and its offset is never given out again.
//
// Kafka truncates a log at its first bad batch, because another replica has the rest. A plain log has no other replica,
// so we keep serving the lines that follow.
#pragma once

#include "core/kafka/log/plain/line_index.h"

namespace minikafka {

struct DamagedLine {
    std::int64_t number; ///< Counted from 1, as an editor does.
    std::string reason;
};

/// What is known about the lines of a log.jsonl. Appending keeps it up to date.
struct LogLayout {
    LineIndex index;
    Stretches damaged; ///< Lines that a read skips.
    Stretches untidy;  ///< Lines not in our exact format, which a read must parse and print again. May include others.
    Offset endOffset = 0;
    std::int64_t recordCount = 0;
    FilePosition end; ///< The end of the last complete line. A torn line, if there is one, starts here.
    bool lacksFinalNewline = false;
};

struct LogScan {
    LogLayout layout;
    std::int64_t damagedCount = 0;
    std::vector<DamagedLine> firstDamaged; ///< Only the first few, for the report.
};

Result<LogScan> scanLog(File& file, FilePosition fileEnd);

} // namespace minikafka
