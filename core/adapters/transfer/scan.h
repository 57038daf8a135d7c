// A job that reads a topic once, partition by partition, up to the end that each partition had when the job began. It
// is not a consumer: it has no group, and commits nothing.
#pragma once

#include "core/adapters/transfer/job.h"

namespace minikafka::transfer {

class Scan : public Job {
public:
    Scan(Cluster& cluster, TopicPartition where, Isolation isolation)
        : m_cluster(cluster)
        , m_where(std::move(where))
        , m_isolation(isolation)
    {
    }

    void step(Reply<Outcome> done) final;

protected:
    virtual Result<void> begin() { return {}; }
    /// These offsets existed when the scan began, but were removed before it reached them.
    virtual Result<void> reportRemoved(int /*partition*/, OffsetRange /*offsets*/) { return {}; }
    virtual Result<void> take(int partition, std::span<const Record> records) = 0;
    virtual Result<std::string> finish() = 0;

    [[nodiscard]] const std::string& topic() const { return m_where.topic; }
    [[nodiscard]] std::size_t partitionCount() const { return m_info ? m_info->partitions.size() : 0; }
    [[nodiscard]] std::int64_t recordsSeen() const { return m_seen; }
    [[nodiscard]] double share() const;

private:
    Result<void> plan(const TopicInfo& topic);
    Result<void> advance(const FetchResponse& read);
    [[nodiscard]] std::int64_t offsetsLeft() const;

    Cluster& m_cluster;
    TopicPartition m_where;
    Isolation m_isolation;
    std::map<int, OffsetRange> m_remaining;
    std::string m_notes; ///< Sentences for the summary, about records that the scan could not read.
    std::int64_t m_offsets = 0;
    std::int64_t m_seen = 0;
    std::optional<TopicInfo> m_info; ///< The topic as it was at the first step.
};

} // namespace minikafka::transfer
