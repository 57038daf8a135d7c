// OffsetDelete: deletes a group's committed offsets on a topic that the group no longer reads.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const OffsetDelete::Request& request)
{
    Broker& broker = exchange->broker;
    const auto response = sentWhenComplete<OffsetDelete::Response>(exchange);
    if (!broker.offsets().groupNames().contains(request.group)) {
        response->error = exchange->report({Code::GroupIdNotFound});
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
            PartitionOutcome& outcome = outcomes.emplace_back(PartitionOutcome{index});
            if (fault) {
                outcome.error = exchange->report(fault, where);
                continue;
            }
            broker.offsets().deleteCommit(kafkaCaller, where, request.group,
                                          [exchange, response, &outcome, where](const Result<void>& done) {
                                              outcome.error = exchange->report(faultOf(done), where);
                                          });
        }
    }
}

} // namespace minikafka::wire
