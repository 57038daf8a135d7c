// OffsetDelete: deletes a group's committed offsets on a topic that the group no longer reads.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const OffsetDelete::Request& request)
{
    Broker& broker = exchange->broker;
    exchange->asks("Forget some of the commits of ", request.group, ".");
    const auto response = sentWhenComplete<OffsetDelete::Response>(exchange);
    if (!broker.offsets().groupNames().contains(request.group)) {
        response->error = exchange->reportFault({Code::GroupIdNotFound});
        return;
    }
    std::set<std::string> read;
    for (const MemberDescription& member : broker.describeGroup(request.group).members)
        read.insert(member.topics.begin(), member.topics.end());

    response->topics.reserve(request.topics.size());
    for (const auto& [topic, indexes] : request.topics) {
        auto& outcomes = response->topics.emplace_back(OfTopic<PartitionOutcome>{topic}).partitions;
        outcomes.reserve(indexes.size());
        for (const int index : indexes) {
            const TopicPartition where{topic, index};
            const Fault fault{!exchange->knownPartition(where) ? Code::UnknownTopicOrPartition
                              : read.contains(topic)           ? Code::GroupSubscribedToTopic
                                                               : Code::None};
            PartitionOutcome& outcome
                = outcomes.emplace_back(PartitionOutcome{index, exchange->reportFault(fault, labelOf(where))});
            if (fault)
                continue;
            broker.offsets().deleteCommit(
                kafkaCaller, where, request.group, [exchange, response, &outcome, where](const Result<void>& done) {
                    if (outcome.error = exchange->reportFault(faultOf(done), labelOf(where)); done)
                        exchange->answers(labelOf(where), " has no commit now");
                });
        }
    }
}

} // namespace minikafka::wire
