// FindCoordinator: which broker coordinates a group (key type 0) or a transactional id (1). In Kafka, it is the leader
// of that key's partition of __consumer_offsets or __transaction_state.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const FindCoordinator::Request& request)
{
    FindCoordinator::Coordinator found;
    if (request.keyType == 0 || request.keyType == 1) {
        const auto [broker, host, port] = exchange->controllerBroker();
        found = {{}, broker, host, port};
    } else {
        // A client reports this error at once. After COORDINATOR_NOT_AVAILABLE it would retry until it timed out.
        const Fault fault{Code::InvalidRequest, "Only brokers ask for the coordinator of a share group's state."};
        found.error = exchange->refuse("an unknown kind of coordinator for", fault);
        found.message = fault.message();
    }

    FindCoordinator::Response response{found};
    for (const std::string& key : request.keys)
        response.coordinators.emplace_back(found).key = key;
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
