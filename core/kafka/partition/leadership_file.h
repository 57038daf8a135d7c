// controller/partition-N.json: who leads a partition and who is in sync. Each decision of the controller is stored here
// before any replica acts on it.
//
// The high watermark is stored too, but only together with a decision. While it can move, it is the lowest log end
// offset of the in-sync replicas, and after a restart the logs themselves show that.
#pragma once

#include "core/kafka/partition/replica_set.h"

namespace minikafka {

class LeadershipFile {
public:
    struct Content {
        Leadership state;
        Offset highWatermark = 0;
        bool operator==(const Content&) const = default;
    };

    explicit LeadershipFile(const ReplicaSet& replicas) : m_replicas(replicas) {}

    /// If the file is missing, or does not fit the logs, the answer is worked out from the logs.
    Result<Content> load();
    Result<void> store(const Content& content, Durability durability);

    [[nodiscard]] bool isStored() const { return m_stored.has_value(); }
    /// Why the last store() failed. Empty if it succeeded.
    [[nodiscard]] const std::string& problem() const { return m_problem; }

private:
    const ReplicaSet& m_replicas;
    BrokerContext& m_context = m_replicas.partition().context();
    const TopicPartition& m_where = m_replicas.partition().where();
    const Path& m_topicFolder = m_replicas.partition().topicFolder();
    Path m_path = leadershipFileOf(m_topicFolder, m_where.partition);
    std::optional<Content> m_stored;
    bool m_isSynced = false;
    std::string m_problem;
};

} // namespace minikafka
