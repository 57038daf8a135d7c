// FindCoordinator: which broker coordinates a group. In Kafka, the leader of the group's __consumer_offsets partition.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const FindCoordinator::Request& request)
{
    FindCoordinator::Coordinator found;
    if (request.keyType == 0) {
        const auto [broker, host, port] = exchange->controllerBroker();
        found = {{}, broker, host, port};
    } else {
        // A client reports these errors at once. After COORDINATOR_NOT_AVAILABLE it would retry until it timed out.
        const Fault fault = request.keyType == 1
                                ? Fault{Code::TransactionalIdAuthorizationFailed,
                                        "Mini Kafka has no transactions. Leave transactional.id unset."}
                                : Fault{Code::InvalidRequest, "Mini Kafka has no share groups."};
        found.error = exchange->refuse(request.keyType == 1 ? "transactions for" : "a share group for", fault);
        found.message = fault.message();
    }

    FindCoordinator::Response response{found};
    for (const std::string& key : request.keys)
        response.coordinators.emplace_back(found).key = key;
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
