// OffsetDelete: deletes a group's committed offsets on a topic that the group no longer reads.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const OffsetDelete::Request& request)
{
    Broker& broker = exchange->broker;
    const auto response = sentWhenComplete<OffsetDelete::Response>(exchange);
    const Fault denied = exchange->checkManages(Code::GroupAuthorizationFailed);
    if (denied || !broker.offsets().groupNames().contains(request.group)) {
        response->error = exchange->report(denied ? denied : Fault{Code::GroupIdNotFound});
        return;
    }
    std::set<std::string> read;
    for (const MemberDescription& member : broker.describeGroup(request.group).members)
        read.insert(member.topics.begin(), member.topics.end());

    answerEachPartition(request.topics, response->topics, [&](const auto& where, const auto& /*asked*/, auto& outcome) {
        const auto answer = [exchange, response, &outcome, where](const Result<void>& done) {
            outcome.error = exchange->report(faultOf(done), where);
        };
        if (!exchange->knownPartition(where))
            outcome.error = exchange->report({Code::UnknownTopicOrPartition}, where);
        else if (read.contains(where.topic))
            outcome.error = exchange->report({Code::GroupSubscribedToTopic}, where);
        else
            broker.offsets().deleteCommit(kafkaCaller, where, request.group, answer);
    });
}

} // namespace minikafka::wire
