// FindCoordinator: which broker looks after a group. In Kafka it leads that group's partition of __consumer_offsets.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const FindCoordinator::Request& request)
{
    const bool isGroup = request.keyType == 0;
    exchange->asks("Who coordinates ", isGroup ? "group " : "the transactions of ", request.key, "?");
    if (!isGroup) {
        // A client would retry COORDINATOR_NOT_AVAILABLE until it timed out. This one it reports at once.
        const Fault fault{Code::TransactionalIdAuthorizationFailed,
                          "Mini Kafka has no transactions. Leave transactional.id unset."};
        exchange->service.events(
            {Origin::Kafka, {}, {}, event::Refused{"transactions for " + exchange->client, fault.why}});
        return exchange->respond(FindCoordinator::Response{0, exchange->answersIf(fault), fault.message()});
    }
    const auto [broker, host, port] = exchange->spokesman();
    exchange->answers("Broker ", broker, ", at ", host, ":", port);
    exchange->respond(FindCoordinator::Response{.broker = broker, .host = host, .port = port});
}

} // namespace minikafka::wire
