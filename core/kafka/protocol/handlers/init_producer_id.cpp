// InitProducerId: gives an idempotent producer its id. With the id and sequence numbers, the broker detects duplicates.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const InitProducerId::Request& request)
{
    const Fault fault{Code::TransactionalIdAuthorizationFailed, "Mini Kafka has no transactions."};
    if (request.transactionalId)
        return exchange->respond(InitProducerId::Response{.error = exchange->report(fault)});
    exchange->respond(InitProducerId::Response{.producerId = exchange->broker.newProducerId(), .producerEpoch = 0});
}

} // namespace minikafka::wire
