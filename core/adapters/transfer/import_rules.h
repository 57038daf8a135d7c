// Checks an import against the topic's settings: the topic must accept each record, and retention must not remove the
// records at once.
#pragma once

#include "core/adapters/transfer/row_reader.h"
#include "core/kafka/record/batch_rules.h"

namespace minikafka::transfer {

class ImportRules {
public:
    ImportRules(std::string topic, BatchRules batch, std::optional<bool> keepsTimes, TimestampMs now);

    /// Call this for each row, with the partition that the row will go to.
    Result<void> check(const Row& row, int partition);
    /// Call this after the last row, when the topic exists. On a real cluster, even a new topic has a retention.
    Result<void> checkRetention(const TopicInfo& topic) const;

    [[nodiscard]] const BatchRules& batch() const { return m_batch; }

private:
    struct TimedRow {
        TimestampMs time = INT64_MAX;
        std::int64_t line = 0;
    };

    std::string m_topic;
    BatchRules m_batch;
    bool m_checksTimes;
    TimestampMs m_now;
    TimedRow m_oldest;
    std::optional<std::int64_t> m_lineWithNoTime;
    std::map<int, std::int64_t> m_bytes; ///< By partition.
};

} // namespace minikafka::transfer
