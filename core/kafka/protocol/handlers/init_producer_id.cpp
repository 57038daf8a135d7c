// InitProducerId: gives an idempotent producer its id. With the id and sequence numbers, the broker detects duplicates.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const InitProducerId::Request& request)
{
    exchange->asks("I need a producer id", request.transactionalId ? " for transactions." : ".");
    if (request.transactionalId) {
        return exchange->respond(InitProducerId::Response{
            .error
            = exchange->reportFault({Code::TransactionalIdAuthorizationFailed, "Mini Kafka has no transactions."})});
    }
    const std::int64_t id = exchange->broker.newProducerId();
    exchange->answers("You are ", id, ".");
    exchange->respond(InitProducerId::Response{.producerId = id, .producerEpoch = 0});
}

} // namespace minikafka::wire
