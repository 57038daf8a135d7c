// JoinGroup: the first round of a rebalance. Kafka clients and the app's own consumers use the same coordinator.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

void respond(Exchange& exchange, group::JoinResponse joined)
{
    JoinGroup::Response response{
        0, codeOf(joined.error), joined.identity.generation, joined.protocol, joined.leader, joined.identity.memberId};
    for (auto& [id, subscription] : joined.subscriptions)
        response.members.push_back({id, {}, {std::move(subscription)}});

    if (response.error == Code::MemberIdRequired)
        exchange.answers("Your member id is ", response.memberId, ". Ask again with it.");
    else if (exchange.reportFault({response.error}) == Code::None)
        exchange.answers("Generation ", response.generation, " begins, by ", response.protocol, ". ",
                         response.members.empty() ? "Another member leads."
                                                  : concat("You lead, so share the partitions among ",
                                                           counted(std::ssize(response.members), "member"), "."));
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

    const auto wanted
        = join.protocols.empty() ? std::nullopt : group::decodeSubscription(join.protocols.front().metadata);
    exchange->asks("Let me join ", request.group,
                   wanted && !wanted->topics.empty() ? ", to read " + wanted->topics.front() : "",
                   wanted && wanted->topics.size() > 1 ? " and more" : "",
                   request.memberId.empty() ? "." : concat(", as ", request.memberId, "."));
    if (join.protocols.size() > maxProtocols || bytes > maxBytes) {
        const Fault fault{Code::InvalidRequest, concat("The limit is ", maxProtocols, " assignors, with ",
                                                       byteSize(maxBytes), " of subscriptions.")};
        return exchange->respond(
            JoinGroup::Response{.error = exchange->reportFault(fault), .memberId = request.memberId});
    }
    exchange->mayBeHeld();
    exchange->broker.joinGroup(request.group, std::move(join),
                               [exchange, claimed = request.memberId](group::JoinResponse joined) {
                                   if (joined.identity.memberId.empty())
                                       joined.identity.memberId = claimed;
                                   respond(*exchange, std::move(joined));
                               });
}

} // namespace minikafka::wire
