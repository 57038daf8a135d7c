// Remembers where the lines of one kind, such as damaged lines, are in log.jsonl. It stores ranges to save memory.
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

/// Ranges of file positions. They must be added in rising order.
class Stretches {
public:
    /// Adds the line that starts at `start`. With `joinsLast`, it extends the last range instead of starting a new one.
    void add(FilePosition start, bool joinsLast);
    [[nodiscard]] bool contains(FilePosition start) const;
    /// Whether `start` is at most `bytes` after the start of the last line that was added.
    [[nodiscard]] bool endsWithin(std::int64_t bytes, FilePosition start) const;

private:
    std::vector<std::pair<FilePosition, FilePosition>> m_firstAndLast;
};

} // namespace minikafka
