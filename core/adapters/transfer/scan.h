// A job that goes once through a topic, partition by partition, up to where each ended when it began. It is no
// consumer: it has no group, and leaves no trace.
#pragma once

#include "core/adapters/transfer/job.h"

namespace minikafka::transfer {

class Scan : public Job {
public:
    Scan(Cluster& cluster, TopicPartition where) : m_cluster(cluster), m_where(std::move(where)) {}

    void step(Reply<Outcome> done) final;

protected:
    virtual Result<void> begin() { return {}; }
    /// These offsets could be read when it began, and are gone before it got to them.
    virtual Result<void> miss(int /*partition*/, OffsetRange /*offsets*/) { return {}; }
    virtual Result<void> take(int partition, std::span<const Record> records) = 0;
    virtual Result<Outcome> finish() = 0;

    [[nodiscard]] const std::string& topic() const { return m_where.topic; }
    [[nodiscard]] std::size_t partitionCount() const { return m_partitionCount; }
    [[nodiscard]] std::int64_t recordsSeen() const { return m_seen; }
    [[nodiscard]] double share() const;

private:
    Result<void> plan(const TopicInfo& topic);
    Result<void> advance(const FetchResponse& read);
    [[nodiscard]] std::int64_t offsetsLeft() const;

    Cluster& m_cluster;
    TopicPartition m_where;
    std::map<int, OffsetRange> m_left;
    std::string m_heldBack; ///< A sentence for each partition in which an open transaction has stopped it.
    std::int64_t m_offsets = 0;
    std::int64_t m_seen = 0;
    bool m_isCompacted = false;
    bool m_isPlain = false;
    std::size_t m_partitionCount = 0; ///< 0 before the first step.
};

} // namespace minikafka::transfer
