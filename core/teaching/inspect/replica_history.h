// How each partition's log ends and high watermark have moved, for the chart. Each change is a step. In a flood, the
// changes of each tenth of a second share one.
#pragma once

#include "core/kafka/api/event.h"
#include "core/teaching/inspect/allowance.h"

#include <deque>
#include <map>

namespace minikafka {

struct EndsStep {
    std::int64_t step = 0;
    TimestampMs time = 0;
    LogEnds ends;

    bool operator==(const EndsStep&) const = default;
};

class ReplicaHistory {
public:
    static constexpr std::size_t maxSteps = 120;

    explicit ReplicaHistory(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    [[nodiscard]] std::vector<EndsStep> stepsOf(const TopicPartition& where) const;

private:
    struct Story {
        std::deque<EndsStep> steps;
        Allowance allowance{60, Milliseconds(100)};
    };

    const Clock& m_clock;
    std::map<TopicPartition, Story> m_stories;
};

} // namespace minikafka
