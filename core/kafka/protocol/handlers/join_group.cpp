// JoinGroup: the first round of a rebalance. Kafka clients and the app's own consumers use the same coordinator.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const JoinGroup::Request& request)
{
    constexpr std::size_t maxProtocols = 16;
    group::JoinRequest join{request.memberId, clientInfoOf(*exchange), {}, Milliseconds(request.sessionTimeoutMs)};
    join.rebalanceTimeout
        = request.rebalanceTimeoutMs < 0 ? join.sessionTimeout : Milliseconds(request.rebalanceTimeoutMs);
    join.protocolType = request.protocolType;
    // A promised id holds up a rebalance, and counts as nobody's member. So a user with a limit joins in one step.
    join.needsKnownId = exchange->version >= 4 && exchange->user().id() == 0;
    join.instanceId = request.instanceId.value_or("");
    join.canSkipAssignment = exchange->version >= 9;
    std::size_t bytes = 0;
    for (const auto& [name, subscription] : request.protocols) {
        bytes += name.size() + subscription.data.size();
        join.protocols.push_back({name, subscription.data});
    }

    auto answer = [exchange, claimed = request.memberId, type = request.protocolType](group::JoinResponse joined,
                                                                                      const std::string& why) {
        JoinGroup::Response response{0, exchange->report({joined.error, why}), joined.identity.generation};
        if (joined.error == Code::None || exchange->version < 7)
            response.protocol = joined.protocol;
        if (joined.error == Code::None)
            response.protocolType = type;
        response.leader = joined.leader;
        response.skipAssignment = joined.skipsAssignment;
        response.memberId = joined.identity.memberId.empty() ? claimed : joined.identity.memberId;
        for (auto& [member, subscription] : joined.subscriptions) {
            const auto instance = joined.instanceIds.find(member);
            response.members.push_back({member,
                                        instance == joined.instanceIds.end() ? NullableText() : instance->second,
                                        {std::move(subscription)}});
        }
        exchange->respond(std::move(response));
    };

    if (join.protocols.size() > maxProtocols || bytes > maxSubscriptionBytes)
        return answer({Code::InvalidRequest}, concat("The limit is ", maxProtocols, " assignors, with ",
                                                     byteSize(maxSubscriptionBytes), " of subscriptions."));
    if (const Fault fault = checkJoins(*exchange, request.group, {join.memberId, -1, join.instanceId}))
        return answer({fault.code}, fault.why);
    exchange->broker.joinGroup(request.group, std::move(join),
                               [answer](group::JoinResponse joined) { answer(std::move(joined), {}); });
}

} // namespace minikafka::wire
