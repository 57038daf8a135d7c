// JoinGroup: the first round of a rebalance. Kafka clients and the app's own consumers use the same coordinator.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

void respond(Exchange& exchange, group::JoinResponse joined)
{
    const Code error = exchange.report({codeOf(joined.error)});
    JoinGroup::Response response{
        0, error, joined.identity.generation, joined.protocol, joined.leader, joined.identity.memberId};
    for (auto& [id, subscription] : joined.subscriptions)
        response.members.push_back({id, {}, {std::move(subscription)}});
    exchange.respond(std::move(response));
}

} // namespace

void handle(const ExchangePtr& exchange, const JoinGroup::Request& request)
{
    constexpr std::size_t maxProtocols = 16;
    constexpr std::size_t maxBytes = std::size_t(256) << 10; // Limited, because the coordinator stores these bytes.
    group::JoinRequest join{
        request.memberId,
        exchange->client,
        {},
        Milliseconds(request.sessionTimeoutMs),
        Milliseconds(request.rebalanceTimeoutMs < 0 ? request.sessionTimeoutMs : request.rebalanceTimeoutMs),
        request.protocolType,
        exchange->version >= 4};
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
    exchange->broker.joinGroup(request.group, std::move(join),
                               [exchange, claimed = request.memberId](group::JoinResponse joined) {
                                   if (joined.identity.memberId.empty())
                                       joined.identity.memberId = claimed;
                                   respond(*exchange, std::move(joined));
                               });
}

} // namespace minikafka::wire
