// SyncGroup: the second round of a rebalance. The leader sends all the assignments, and each member receives its own.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const SyncGroup::Request& request)
{
    group::SyncRequest sync{{request.memberId, request.generation, request.instanceId.value_or("")}};
    if (const Fault fault = checkActsAs(*exchange, request.group, sync.identity))
        return exchange->respond(SyncGroup::Response{0, exchange->report(fault)});

    for (const auto& [member, share] : request.assignments)
        sync.assignments[member] = share.data;
    exchange->broker.syncGroup(
        request.group, sync,
        [exchange, type = request.protocolType, protocol = request.protocol](group::SyncResponse synced) {
            const Code error = exchange->report({synced.error});
            exchange->respond(error == Code::None
                                  ? SyncGroup::Response{0, error, {std::move(synced.assignment)}, type, protocol}
                                  : SyncGroup::Response{0, error});
        });
}

} // namespace minikafka::wire
