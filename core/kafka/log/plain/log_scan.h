// Opening a plain log: one pass over log.jsonl that builds the index and judges every line.
//
// The file may have been cut short by a crash or edited by hand, and the two call for different answers:
//
//   torn      The last line does not parse and has no line ending. We write a record and its newline together and
//             acknowledge afterwards, so nobody was told about this one. It is cut off, and its offset is used again.
//   damaged   Any other line that does not parse, or whose offset is out of order. It may well have been
//             acknowledged, so it stays in the file, reads step over it, and its offset is never given out again.
//
// Kafka cuts a log at its first bad batch, because another replica has the rest. A plain log has no other copy, so we
// keep serving the lines that follow.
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
    Stretches untidy;  ///< Lines that a read must parse and print afresh. May take in tidy ones.
    Offset endOffset = 0;
    std::int64_t recordCount = 0;
    FilePosition end; ///< Where the whole lines end, and a torn one, if any, begins.
    bool lacksFinalNewline = false;
};

struct LogScan {
    LogLayout layout;
    std::int64_t damagedCount = 0;
    std::vector<DamagedLine> firstDamaged; ///< A few, for the report.
};

Result<LogScan> scanLog(File& file, FilePosition fileEnd);

} // namespace minikafka
