// Heartbeat: a member shows that it is alive. The response tells the member when a rebalance has begun.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const Heartbeat::Request& request)
{
    exchange->asks("I am still here, in generation ", request.generation, " of ", request.group, ".");
    exchange->broker.heartbeat(request.group, {request.memberId, request.generation},
                               [exchange](group::GroupError refusal) {
                                   const Code code = codeOf(refusal);
                                   exchange->setRoutine(code == Code::None);
                                   if (code == Code::RebalanceInProgress)
                                       exchange->answers("A rebalance has begun. Join again.");
                                   else if (exchange->reportFault({code}) == Code::None)
                                       exchange->answers("Carry on.");
                                   exchange->respond(Heartbeat::Response{0, code});
                               });
}

} // namespace minikafka::wire
