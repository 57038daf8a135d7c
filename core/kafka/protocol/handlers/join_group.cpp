// JoinGroup: the first round of a rebalance. Kafka clients and the app's own consumers use the same coordinator.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const JoinGroup::Request& request)
{
    constexpr std::size_t maxProtocols = 16;
    constexpr std::size_t maxBytes = std::size_t(256) << 10; // Limited, because the coordinator stores these bytes.
    group::JoinRequest join{request.memberId, exchange->client, {}, Milliseconds(request.sessionTimeoutMs)};
    join.rebalanceTimeout
        = request.rebalanceTimeoutMs < 0 ? join.sessionTimeout : Milliseconds(request.rebalanceTimeoutMs);
    join.protocolType = request.protocolType;
    join.needsKnownId = exchange->version >= 4;
    join.host = exchange->peer->address;
    std::size_t bytes = 0;
    for (const auto& [name, subscription] : request.protocols) {
        bytes += name.size() + subscription.data.size();
        join.protocols.push_back({name, subscription.data});
    }

    if (join.protocols.size() > maxProtocols || bytes > maxBytes) {
        const Fault fault{Code::InvalidRequest, concat("The limit is ", maxProtocols, " assignors, with ",
                                                       byteSize(maxBytes), " of subscriptions.")};
        return exchange->respond(JoinGroup::Response{.error = exchange->report(fault), .memberId = request.memberId});
    }
    auto answer = [exchange, claimed = request.memberId](group::JoinResponse joined) {
        const auto& [id, generation] = joined.identity;
        JoinGroup::Response response{0, exchange->report({joined.error}), generation, joined.protocol, joined.leader};
        response.memberId = id.empty() ? claimed : id;
        for (auto& [member, subscription] : joined.subscriptions)
            response.members.push_back({member, {}, {std::move(subscription)}});
        exchange->respond(std::move(response));
    };
    exchange->broker.joinGroup(request.group, std::move(join), std::move(answer));
}

} // namespace minikafka::wire
