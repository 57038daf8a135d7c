// SyncGroup: the second round of a rebalance. The leader sends all the assignments, and each member receives its own.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const SyncGroup::Request& request)
{
    group::SyncRequest sync{{request.memberId, request.generation}};
    for (const auto& [member, share] : request.assignments)
        sync.assignments[member] = share.data;
    exchange->broker.syncGroup(request.group, sync, [exchange](group::SyncResponse synced) {
        const Code error = exchange->report({synced.error});
        exchange->respond(SyncGroup::Response{0, error, {std::move(synced.assignment)}});
    });
}

} // namespace minikafka::wire
