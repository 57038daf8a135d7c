// Makes the pictures of our own broker. The broker itself knows nothing of them.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/teaching/inspect/partition_inspector.h"

namespace minikafka {

class BrokerInspector final : public Inspect {
public:
    explicit BrokerInspector(Broker& broker) : m_broker(broker) {}

    [[nodiscard]] ClusterSnapshot inspect(std::span<const View> views) override;
    [[nodiscard]] ClusterOverview overview() override;
    [[nodiscard]] std::vector<ReplicaSnapshot> replicaStrips(const View& view) override;
    Result<std::int64_t> countRecords(const TopicPartition& where, OffsetRange offsets) override;
    [[nodiscard]] std::int64_t waitingFetchesOn(const TopicPartition& where) const override
    {
        return m_broker.replicaManager().waitingFetches().countOn(where);
    }
    void noticeOutsideChanges(const std::string& topicInView) override;

private:
    /// Each keeps what it has read, for as long as its partition stays in view.
    struct Inspectors {
        std::map<TopicPartition, PartitionInspector> current;
        std::map<TopicPartition, PartitionInspector> previous;

        void startLook() { previous = std::exchange(current, {}); }
        PartitionInspector& of(const TopicPartition& where)
        {
            current.insert(previous.extract(where));
            return current[where];
        }
    };

    TopicSnapshot inspectTopic(const Topic& topic, const View& view);

    Broker& m_broker;
    Inspectors m_chosen;
    Inspectors m_tails;
    Inspectors m_replicas;
};

} // namespace minikafka
