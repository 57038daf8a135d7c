// Heartbeat: a member shows that it is alive. The response tells the member when a rebalance has begun.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const Heartbeat::Request& request)
{
    const Code error = exchange->broker.heartbeat(request.group, {request.memberId, request.generation});
    exchange->respond(Heartbeat::Response{0, exchange->report({error})});
}

} // namespace minikafka::wire
