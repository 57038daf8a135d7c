// InitProducerId: an idempotent producer gets the id under which it will number its records.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const InitProducerId::Request& request)
{
    exchange->asks("I need a producer id", request.transactionalId ? " for transactions." : ".");
    if (request.transactionalId) {
        return exchange->respond(InitProducerId::Response{
            .error
            = exchange->answersIf({Code::TransactionalIdAuthorizationFailed, "Mini Kafka has no transactions."})});
    }
    const std::int64_t id = exchange->broker.newProducerId();
    exchange->answers("You are ", id, ".");
    exchange->respond(InitProducerId::Response{.producerId = id, .producerEpoch = 0});
}

} // namespace minikafka::wire
