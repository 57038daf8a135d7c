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
#include "core/kafka/log/plain/line_reader.h"

namespace minikafka {

struct DamagedLine {
    std::int64_t number; ///< Counted from 1, as an editor does.
    std::string reason;
};

/// Remembers where the lines of one kind, such as damaged lines, are in log.jsonl. It stores ranges to save memory.
struct Stretches {
    using Range = std::pair<FilePosition, FilePosition>; ///< The starts of its first and its last line.
    std::vector<Range> ranges;                           ///< Sorted.

    /// Adds the line that starts at `start`. With `joinsLast`, it extends the last range instead of starting a new one.
    void add(FilePosition start, bool joinsLast)
    {
        if (joinsLast)
            ranges.back().second = start;
        else
            ranges.emplace(std::ranges::lower_bound(ranges, start, {}, &Range::second), start, start);
    }

    [[nodiscard]] bool contains(FilePosition start) const
    {
        const auto range = std::ranges::lower_bound(ranges, start, {}, &Range::second);
        return range != ranges.end() && range->first <= start;
    }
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
    std::int64_t damagedCount = 0;
    std::vector<DamagedLine> firstDamaged; ///< Only the first few, for the report.

    void addRecord(RecordStamp record, FilePosition start)
    {
        index.add(record, start);
        endOffset = record.offset + 1;
        ++recordCount;
    }

    void addUntidy(FilePosition start)
    {
        untidy.add(start, !untidy.ranges.empty() && start - untidy.ranges.back().second <= LineIndex::intervalBytes);
    }
};

/// The pass over the file, which can stop after any line and go on later.
class LogScan {
public:
    LogScan(File& file, FilePosition fileEnd);
    ~LogScan();

    /// Reads about `bytes` more. Returns the layout once it has reached the end.
    Result<std::optional<LogLayout>> advance(std::int64_t bytes = INT64_MAX);

private:
    class Judge;

    void take(const LineReader::Line& line);

    LineReader m_reader;
    std::int64_t m_lineNumber = 0;
    LogLayout m_layout;
    std::unique_ptr<Judge> m_judge;
};

} // namespace minikafka
