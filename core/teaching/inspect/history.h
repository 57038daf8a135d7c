// The history of each topic's high watermark and committed offsets, for the charts. It is built from events, for every
// topic, so a topic has a history even for the time when the window did not show it.
//
// With several partitions, the values are sums. A group has a value only if it has committed on every non-empty one.
//
// Each action is one step of the chart. Even a read is a step, because it shows that reading moves neither line. In a
// flood of requests, all the actions in a tenth of a second share one step.
#pragma once

#include "core/base/io/token_bucket.h"
#include "core/kafka/api/event.h"

#include <deque>

namespace minikafka {

struct HistoryTable {
    struct Row {
        std::int64_t step = 0; ///< Step 0 is the state at the start.
        TimestampMs time = 0;
        Offset highWatermark = 0;
        std::vector<std::optional<Offset>> committed; ///< One for each of `groups`.
    };

    std::string topic;
    std::vector<std::string> groups;
    std::vector<Row> rows;
    std::uint64_t revision = 0; ///< Changes whenever the topic's history changes.
};
using HistoryTablePtr = std::shared_ptr<const HistoryTable>;

/// One step of the chart of a partition's replicas. Each change of a log end offset or the high watermark is one.
struct EndsStep {
    std::int64_t step = 0;
    TimestampMs time = 0;
    LogEnds ends;

    bool operator==(const EndsStep&) const = default;
};

class History {
public:
    static constexpr std::size_t maxSteps = 1'000;
    static constexpr std::size_t maxEndsSteps = 120;

    explicit History(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    /// A table is slow to build and to draw, so this returns `last` if that is still right.
    [[nodiscard]] HistoryTablePtr table(const std::string& topic, const std::vector<std::string>& groups,
                                        HistoryTablePtr last) const;
    [[nodiscard]] std::vector<EndsStep> logEndsOf(const TopicPartition& where) const;

private:
    /// One group's committed offset over time: pairs of a step and the offset from that step on.
    using Changes = std::vector<std::pair<std::int64_t, std::optional<Offset>>>;

    struct TopicHistory {
        std::deque<HistoryTable::Row> steps; ///< `committed` is empty here. table() fills it from `groups`.
        std::map<std::string, Changes> groups;
        std::map<int, Offset> ends; ///< The high watermark of each partition.
        std::map<std::string, std::map<int, Offset>> commits;
        TokenBucket allowance{60, Milliseconds(100)};
        std::uint64_t revision = 0;
    };

    struct PartitionHistory {
        std::deque<EndsStep> steps;
        TokenBucket allowance{60, Milliseconds(100)};
    };

    void noteLogEnds(const TopicPartition& where, const LogEnds& ends);
    void beginStep(TopicHistory& story, const Event& event);
    static void setEnd(TopicHistory& story, int partition, Offset end);
    static void sumCommits(TopicHistory& story, const std::string& group);

    const Clock& m_clock;
    std::map<std::string, TopicHistory> m_stories;
    std::map<TopicPartition, PartitionHistory> m_partitions;
    std::uint64_t m_revision = 0;
};

} // namespace minikafka
