// DeleteGroups: deletes a group that has no members, with its offsets on every topic.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteGroups::Request& request)
{
    const std::set<std::string> known = exchange->broker.offsets().groupNames();
    const auto response = sentWhenComplete<DeleteGroups::Response>(exchange);
    response->groups.reserve(request.groups.size());
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        auto& outcome = response->groups.emplace_back(DeleteGroups::Outcome{name});
        const auto answer = [exchange, response, &outcome](const Fault& fault) {
            outcome = {outcome.name, exchange->report(fault, outcome.name), fault.message()};
        };
        if (const Fault denied = exchange->checkManages(Code::GroupAuthorizationFailed))
            answer(denied);
        else if (ShareGroups& shares = *exchange->broker.shareProtocol(); shares.isShareGroup(name))
            answer(faultOf(shares.remove(Origin::Kafka, name, {}), Code::NonEmptyGroup));
        else if (!known.contains(name))
            answer({Code::GroupIdNotFound});
        else
            exchange->broker.offsets().deleteGroup(
                kafkaCaller, name, [answer](const Result<void>& done) { answer(faultOf(done, Code::NonEmptyGroup)); });
    }
}

} // namespace minikafka::wire
