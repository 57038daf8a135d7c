// Heartbeat: a member shows that it is alive. The response tells the member when a rebalance has begun.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const Heartbeat::Request& request)
{
    const group::MemberIdentity identity{request.memberId, request.generation, request.instanceId.value_or("")};
    const Fault denied = checkActsAs(*exchange, request.group, identity);
    const Fault fault = denied ? denied : Fault{exchange->broker.heartbeat(request.group, identity)};
    exchange->respond(Heartbeat::Response{0, exchange->report(fault)});
}

} // namespace minikafka::wire
