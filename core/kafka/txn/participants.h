// What the transaction coordinator needs from the partitions. In Kafka these are requests to their leaders.
#pragma once

#include "core/kafka/api/reply.h"
#include "core/kafka/api/transaction.h"

namespace minikafka {

struct MarkerRequest {
    TopicPartition where;
    TransactionMarker marker;
    /// Writes no marker if the producer has no open transaction there. An earlier attempt may have written it.
    bool isOnlyIfOpen = false;
    Origin origin = Origin::Broker; ///< Of the producer.
};

class Participants {
public:
    virtual ~Participants() = default;

    /// Fails if there is no such partition, or if it cannot hold a marker.
    virtual Result<void> checkTakesPart(const TopicPartition& where) = 0;

    /// Answers when every in-sync replica has the marker. It is no error if the topic has been deleted.
    virtual void writeMarker(const MarkerRequest& request, Reply<void> reply) = 0;

    /// The producers that have an open transaction in the partition's log.
    [[nodiscard]] virtual std::vector<ProducerIdAndEpoch> openProducersOn(const TopicPartition& where) const = 0;
};

} // namespace minikafka
