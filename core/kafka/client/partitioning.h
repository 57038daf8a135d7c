// Chooses the partition for each record. In Kafka the producer's library does this, not the broker.
#pragma once

#include "core/kafka/client/producer.h"

#include <map>

namespace minikafka {

/// The records that go to one partition.
struct Share {
    std::vector<Payload> records;
    std::vector<std::size_t> places; ///< The index of each record in the request.
    Routing routing;                 ///< Why the last record went to this partition.
};

/// Moves the records out of `request`. Records without a key go to partition `sticky`, which this function advances.
[[nodiscard]] std::map<int, Share> shareOut(ProducerRecords& request, int partitionCount, int& sticky);

} // namespace minikafka
