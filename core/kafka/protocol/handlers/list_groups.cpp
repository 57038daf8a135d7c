// ListGroups: each broker lists the groups that it coordinates, so a tool must ask every broker.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const ListGroups::Request& request)
{
    const auto filterOf = [](const std::vector<Text>& typed) {
        std::set<std::string> names;
        for (const std::string& it : typed)
            names.insert(lowerCased(trimmed(it)));
        return [names](std::string_view name) { return names.empty() || names.contains(lowerCased(name)); };
    };
    const auto isWantedState = filterOf(request.states);
    const auto isWantedType = filterOf(request.types);

    ListGroups::Response response;
    const bool coordinates = exchange->controllerBroker().broker == exchange->peer->broker;
    for (const std::string& name : coordinates ? exchange->broker.offsets().groupNames() : std::set<std::string>()) {
        const GroupDescription group = exchange->broker.describeGroup(name);
        if (isWantedState(nameOf(group.state)) && isWantedType(nameOf(group.type)))
            response.groups.push_back(
                {name, group.protocolType, std::string(nameOf(group.state)), std::string(nameOf(group.type))});
    }
    const ShareGroups& shares = *exchange->broker.shareProtocol();
    for (const std::string& name : coordinates&& isWantedType("share") ? shares.names() : std::set<std::string>()) {
        const auto state
            = nameOf(shares.checkEmpty(name, &ShareMemberInfo::epoch) ? group::State::Empty : group::State::Stable);
        if (isWantedState(state))
            response.groups.push_back({name, "share", std::string(state), "share"});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
