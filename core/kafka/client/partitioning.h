// Which partition each record goes to. In Kafka this is the job of the producer's library, and a broker is only told.
#pragma once

#include "core/kafka/client/producer.h"

#include <map>

namespace minikafka {

/// What goes to one partition.
struct Share {
    std::vector<Payload> records;
    std::vector<std::size_t> places; ///< Of each record in the request.
    Routing routing;                 ///< Of the last.
};

/// Takes the records out of `request`. `sticky` is where those with no key go, and moves on.
[[nodiscard]] std::map<int, Share> shareOut(ProducerRecords& request, int partitionCount, int& sticky);

} // namespace minikafka
