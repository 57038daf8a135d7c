// Where in log.jsonl the lines of one kind lie, such as the damaged ones, in little memory.
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

/// Stretches of a file, noted in rising order.
class Stretches {
public:
    /// Notes that a line starts at `start`. If `joinsLast`, the last stretch grows to reach it.
    void add(FilePosition start, bool joinsLast);
    [[nodiscard]] bool contains(FilePosition start) const;
    /// Whether `start` is at most `bytes` after the last line noted.
    [[nodiscard]] bool endsWithin(std::int64_t bytes, FilePosition start) const;

private:
    std::vector<std::pair<FilePosition, FilePosition>> m_firstAndLast;
};

} // namespace minikafka
