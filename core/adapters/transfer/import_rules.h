// What a topic's settings ask of an import: that it takes each record, and that retention does not remove them at once.
#pragma once

#include "core/adapters/transfer/row_reader.h"
#include "core/kafka/api/batch_rules.h"

namespace minikafka::transfer {

class ImportRules {
public:
    ImportRules(std::string topic, BatchRules batch, std::optional<bool> keepsTimes, TimestampMs now);

    /// Give it each row, with the partition that it will go to.
    Result<void> check(const Row& row, int partition);
    /// After the last row. It needs the topic, since a new one on a real cluster has a retention too.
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
