// A whole engine on a disk in memory, for the targets whose input is carried out as well as parsed.
#pragma once

#include "core/teaching/session/session.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"

namespace minikafka::fuzz {

class MemorySession {
public:
    static constexpr std::string_view folder = "/data";

    /// It has a plain topic `orders`, a compacted one `prices`, and `copies` with two partitions on three brokers.
    static std::unique_ptr<testing::MemoryDisk> furnishedDisk();

    explicit MemorySession(std::unique_ptr<testing::MemoryDisk> files, bool isSandbox = false);

    std::unique_ptr<testing::MemoryDisk> disk;
    testing::ManualClock clock;
    std::unique_ptr<Session> session; ///< Null if the folder was refused.

    /// Draws what the window would of the first few topics.
    void look();
    /// Stops and starts. Each partition that could be read must then end where it did, or later.
    void checkRestart();

private:
    void open();
    [[nodiscard]] std::vector<TopicInfo> topics() const;

    bool m_isSandbox;
};

void writeFile(FileSystem& disk, const Path& path, std::string_view content);
/// Reads all that is served, stepping over damage. Offsets must rise, and stay within the log.
std::vector<Record> readAll(Log& log);

} // namespace minikafka::fuzz
