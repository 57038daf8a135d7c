// The requests with which `kafka-share-groups` shows, resets and deletes a share group's start offsets.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {
namespace {

DescribeShareGroupOffsets::Group progressOf(const Exchange& exchange,
                                            const DescribeShareGroupOffsets::Question& question)
{
    const auto known = exchange.broker.describeShareGroup(question.group, {});
    std::map<TopicPartition, DescribeShareGroupOffsets::Progress> read;
    for (const SharePartitionInfo& it : known ? known->partitions : std::vector<SharePartitionInfo>())
        read[it.where] = {it.where.partition, it.startOffset, it.leaderEpoch, it.lag.value_or(-1)};
    const auto readPartitions = std::views::keys(read);

    DescribeShareGroupOffsets::Group group{question.group};
    for (const TopicPartition& where : question.topics
                                           ? partitionsIn(*question.topics)
                                           : group::Partitions(readPartitions.begin(), readPartitions.end())) {
        if (group.topics.empty() || group.topics.back().name != where.topic)
            group.topics.push_back({where.topic, exchange.idOfTopic(where.topic)});
        group.topics.back().partitions.push_back(
            read.contains(where) ? read.at(where) : DescribeShareGroupOffsets::Progress{where.partition});
    }
    return group;
}

Fault checkMayChange(const Exchange& exchange, const std::string& group)
{
    Fault fault = exchange.checkManages(Code::GroupAuthorizationFailed);
    fault = fault ? fault : checkShareGroupName(exchange, group);
    return fault ? fault
                 : faultOf(exchange.broker.shareProtocol()->checkEmpty(group, &ShareMemberInfo::epoch),
                           Code::NonEmptyGroup);
}

} // namespace

void handle(const ExchangePtr& exchange, const DescribeShareGroupOffsets::Request& request)
{
    DescribeShareGroupOffsets::Response response;
    std::set<std::string> seen;
    for (const DescribeShareGroupOffsets::Question& question : request.groups) {
        if (seen.insert(question.group).second)
            response.groups.push_back(progressOf(*exchange, question));
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const AlterShareGroupOffsets::Request& request)
{
    if (const Fault fault = checkMayChange(*exchange, request.group))
        return exchange->respond(AlterShareGroupOffsets::Response{0, exchange->report(fault), fault.message()});

    AlterShareGroupOffsets::Response response;
    for (const auto& [topic, starts, id] : request.topics) {
        auto& outcomes = response.topics.emplace_back(NamedTopic<PartitionResult<0>>{topic, exchange->idOfTopic(topic)})
                             .partitions;
        for (const auto& [partition, offset] : starts) {
            const TopicPartition where{topic, partition};
            const Fault fault = exchange->knownPartition(where)
                                    ? faultOf(exchange->broker.shareProtocol()->resetStartOffset(
                                          Origin::Kafka, request.group, where, offset))
                                    : Fault{Code::UnknownTopicOrPartition};
            outcomes.push_back({partition, exchange->report(fault, where), fault.message()});
        }
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const DeleteShareGroupOffsets::Request& request)
{
    ShareGroups& groups = *exchange->broker.shareProtocol();
    Fault refusal = checkMayChange(*exchange, request.group);
    if (!refusal && !groups.isShareGroup(request.group))
        refusal = {Code::GroupIdNotFound, concat("Group ", request.group, " not found.")};
    if (refusal)
        return exchange->respond(DeleteShareGroupOffsets::Response{0, exchange->report(refusal), refusal.message()});

    DeleteShareGroupOffsets::Response response;
    for (const auto& [topic] : request.names) {
        const Fault fault
            = faultOf(topic.empty() ? noSuchTopic(topic) : groups.remove(Origin::Kafka, request.group, topic));
        response.topics.push_back({topic, exchange->idOfTopic(topic), exchange->report(fault, topic), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
