// FindCoordinator: which broker coordinates a group. In Kafka, the leader of the group's __consumer_offsets partition.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const FindCoordinator::Request& request)
{
    if (request.keyType != 0) {
        // A client reports this error at once. After COORDINATOR_NOT_AVAILABLE it would retry until it timed out.
        const Fault fault{Code::TransactionalIdAuthorizationFailed,
                          "Mini Kafka has no transactions. Leave transactional.id unset."};
        return exchange->respond(
            FindCoordinator::Response{0, exchange->refuse("transactions for", fault), fault.message()});
    }
    const auto [broker, host, port] = exchange->controllerBroker();
    exchange->respond(FindCoordinator::Response{.broker = broker, .host = host, .port = port});
}

} // namespace minikafka::wire
