// Counts of system calls on files. Each call is counted where it is made, so the figures are exact.
#pragma once

#include <cstdint>

namespace minikafka {

struct DiskCalls {
    std::int64_t writes = 0;
    std::int64_t reads = 0;
    std::int64_t syncs = 0;
    std::int64_t others = 0; ///< Opening, closing, asking for a file's size, and so on.
    std::int64_t bytesWritten = 0;
    std::int64_t bytesRead = 0;

    bool operator==(const DiskCalls&) const = default;
    [[nodiscard]] std::int64_t total() const { return writes + reads + syncs + others; }
    [[nodiscard]] std::int64_t bytes() const { return bytesWritten + bytesRead; }
    [[nodiscard]] DiskCalls since(const DiskCalls& earlier) const
    {
        return {writes - earlier.writes,
                reads - earlier.reads,
                syncs - earlier.syncs,
                others - earlier.others,
                bytesWritten - earlier.bytesWritten,
                bytesRead - earlier.bytesRead};
    }
};

} // namespace minikafka
