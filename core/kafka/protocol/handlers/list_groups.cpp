// ListGroups: each broker lists the groups that it coordinates, so a tool must ask every broker.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ListGroups::Request& /*request*/)
{
    ListGroups::Response response;
    const bool coordinates = exchange->controllerBroker().broker == exchange->peer->broker;
    for (const std::string& name : coordinates ? exchange->broker.offsets().groupNames() : std::set<std::string>())
        response.groups.push_back({name, exchange->broker.describeGroup(name).protocolType});
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
