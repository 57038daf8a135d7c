// One log of segments on a disk in memory, beside the simplest log that there is: a vector.
#pragma once

#include "core/kafka/log/segments/compaction.h"
#include "tests/kafka/support/memory_disk.h"

namespace minikafka::testing {

/// Packs the records into one batch, and appends it as a leader does.
Result<AppendResult> appendTo(Log& log, std::span<const Payload> records, TimestampMs now, Codec codec = Codec::None);

class LogRig {
public:
    explicit LogRig(const TopicSettings& settings);

    std::unique_ptr<MemoryDisk> disk = std::make_unique<MemoryDisk>();
    LogConfig config;
    std::unique_ptr<SegmentedLog> log;
    std::vector<Record> model; ///< All that was ever appended.
    std::string problems;
    TimestampMs now = 1'000'000;

    [[nodiscard]] static Path pathOf(Offset base, std::string_view extension = ".log");
    /// Without closing the log first. With `other`, it moves on to that disk.
    void open(std::unique_ptr<MemoryDisk> other = nullptr);
    /// A record for each letter, as one batch. A capital is a tombstone.
    void append(std::string_view keys, Codec codec = Codec::None);
    void appendSingly(std::string_view keys);
    void roll();
    CompactionReport compact(std::int64_t maxMapBytes = Compaction::usualMapBytes);

    /// All that is served, stepping over damage as its error says to.
    [[nodiscard]] std::vector<Record> records();
    /// "0 1 5".
    [[nodiscard]] std::string offsets();
    [[nodiscard]] std::string bases() const;
    /// How many of the served records are not the model's.
    [[nodiscard]] std::int64_t wrongRecords();
};

} // namespace minikafka::testing
