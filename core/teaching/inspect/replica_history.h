// The history of each partition's log end offsets and high watermark, for the chart. Each change is one step. In a
// flood of requests, all the changes in a tenth of a second share one step.
#pragma once

#include "core/base/io/token_bucket.h"
#include "core/kafka/api/event.h"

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
    struct TopicHistory {
        std::deque<EndsStep> steps;
        TokenBucket allowance{60, Milliseconds(100)};
    };

    const Clock& m_clock;
    std::map<TopicPartition, TopicHistory> m_stories;
};

} // namespace minikafka
