// How each topic's high watermark and commits have moved, for the charts. It is built from events alone, and for
// every topic, so one that was off stage while curl worked on it still has its story.
//
// With several partitions the lines are sums. A group has none while a partition that holds records lacks its commit.
//
// Each action is one step, even a read, which moves neither line: that flat step is worth seeing. In a flood, the
// actions of each tenth of a second share a step.
#pragma once

#include "core/kafka/api/event.h"
#include "core/teaching/inspect/allowance.h"

#include <deque>

namespace minikafka {

struct HistoryTable {
    struct Row {
        std::int64_t step = 0; ///< 0 is how things stood at the start.
        TimestampMs time = 0;
        Offset highWatermark = 0;
        std::vector<std::optional<Offset>> committed; ///< One for each of `groups`.
    };

    std::string topic;
    std::vector<std::string> groups;
    std::vector<Row> rows;
};

class History {
public:
    static constexpr std::size_t maxSteps = 1'000;

    explicit History(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    [[nodiscard]] HistoryTable table(const std::string& topic, const std::vector<std::string>& groups) const;
    /// Differs whenever the topic's table would.
    [[nodiscard]] std::uint64_t revision(const std::string& topic) const;

private:
    /// One group's commit: its value from each of these steps on.
    using Changes = std::vector<std::pair<std::int64_t, std::optional<Offset>>>;

    struct Story {
        std::deque<HistoryTable::Row> steps; ///< Without their commits.
        std::map<std::string, Changes> groups;
        std::map<int, Offset> ends; ///< By partition.
        std::map<std::string, std::map<int, Offset>> commits;
        Allowance allowance{60, Milliseconds(100)};
        std::uint64_t revision = 0;
    };

    void beginStep(Story& story, const Event& event);
    void adopt(const Event& event, const event::Surveyed& standing);
    static void setEnd(Story& story, int partition, Offset end);
    static void sumCommits(Story& story, const std::string& group);
    static void setCommitted(Story& story, const std::string& group, std::optional<Offset> offset);

    const Clock& m_clock;
    std::map<std::string, Story> m_stories;
    std::uint64_t m_revision = 0;
};

} // namespace minikafka
