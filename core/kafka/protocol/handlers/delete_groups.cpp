// DeleteGroups: deletes a group that has no members, with its committed offsets on every topic.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteGroups::Request& request)
{
    const std::set<std::string> known = exchange->broker.offsets().groupNames();
    const auto response = sentWhenComplete<DeleteGroups::Response>(exchange);
    response->groups.reserve(request.groups.size());
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        auto& outcome = response->groups.emplace_back(NamedOutcome{name});
        const auto answer = [exchange, response, &outcome](const Result<void>& done) {
            outcome.error = exchange->report(faultOf(done, Code::NonEmptyGroup), outcome.name);
        };
        if (known.contains(name))
            exchange->broker.offsets().deleteGroup(kafkaCaller, name, answer);
        else
            outcome.error = exchange->report({Code::GroupIdNotFound}, name);
    }
}

} // namespace minikafka::wire
