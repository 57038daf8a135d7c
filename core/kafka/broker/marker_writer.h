// Brings the coordinator's markers to the partitions. A marker is appended and replicated like any write with acks=all.
#pragma once

#include "core/kafka/broker/offset_manager.h"
#include "core/kafka/txn/participants.h"

namespace minikafka {

class MarkerWriter final : public Participants {
public:
    MarkerWriter(ReplicaManager& replicas, OffsetManager& offsets) : m_replicas(replicas), m_offsets(offsets) {}

    Result<void> checkTakesPart(const TopicPartition& where) override;
    void writeMarker(const MarkerRequest& request, Reply<void> reply) override;
    [[nodiscard]] std::vector<ProducerIdAndEpoch> openProducersOn(const TopicPartition& where) const override;

private:
    ReplicaManager& m_replicas;
    OffsetManager& m_offsets;
    LogManager& m_logs = m_replicas.logs();
};

} // namespace minikafka
