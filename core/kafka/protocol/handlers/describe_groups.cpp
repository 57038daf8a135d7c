// DescribeGroups, ConsumerGroupDescribe and ShareGroupDescribe: a group's state and members. Each knows only one type
// of group, so a tool tries one and then another. None has the lag: tools compute it from OffsetFetch and ListOffsets.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault checkType(const GroupDescription& group, const std::set<std::string>& known, group::Type wanted)
{
    if (!known.contains(group.group))
        return {Code::GroupIdNotFound, concat("Group ", group.group, " not found.")};
    return group.type == wanted
               ? Fault{}
               : Fault{Code::GroupIdNotFound, concat("Group ", group.group, " is not a ", nameOf(wanted), " group.")};
}

NullableText instanceOf(const MemberDescription& member)
{
    return member.instanceId.empty() ? NullableText() : member.instanceId;
}

std::string hostOf(const auto& member)
{
    return "/" + (member.host.empty() ? "minikafka" : member.host);
}

ConsumerGroupDescribe::Share shareOf(const Exchange& exchange, const group::Partitions& partitions)
{
    ConsumerGroupDescribe::Share share;
    for (const TopicPartition& it : partitions) {
        if (share.topics.empty() || share.topics.back().name != it.topic)
            share.topics.push_back({exchange.idOfTopic(it.topic), it.topic});
        share.topics.back().partitions.push_back(it.partition);
    }
    return share;
}

} // namespace

void handle(const ExchangePtr& exchange, const DescribeGroups::Request& request)
{
    const std::set<std::string> known = exchange->broker.offsets().groupNames();
    DescribeGroups::Response response;
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        const GroupDescription group = exchange->broker.describeGroup(name);
        auto& described = response.groups.emplace_back(DescribeGroups::Group{Code::None, name, "Dead"});
        const Fault fault = checkType(group, known, group::Type::Classic);
        if (exchange->version >= 6) { // Before that, "Dead" was the only way to say it.
            described.error = fault.code;
            described.message = fault.message();
        }
        if (request.includeAuthorizedOperations && described.error == Code::None)
            described.authorizedOperations = AuthorizedOperations::of(exchange->user()).onGroup;
        if (fault)
            continue;

        const bool isStable = group.state == group::State::Stable; // Assignments are valid only in this state.
        described.state = nameOf(group.state);
        described.protocolType = group.protocolType;
        described.protocol = isStable ? group.protocol : "";
        for (const MemberDescription& it : group.members)
            described.members.push_back({it.memberId,
                                         instanceOf(it),
                                         it.clientId,
                                         hostOf(it),
                                         {isStable ? it.subscriptionBytes : ""},
                                         {isStable ? it.assignmentBytes : ""}});
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const ConsumerGroupDescribe::Request& request)
{
    const std::set<std::string> known = exchange->broker.offsets().groupNames();
    ConsumerGroupDescribe::Response response;
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        const GroupDescription group = exchange->broker.describeGroup(name);
        if (const Fault fault
            = name.empty() ? Fault{Code::InvalidGroupId} : checkType(group, known, group::Type::Consumer)) {
            response.groups.push_back({fault.code, fault.message(), name});
            continue;
        }
        auto& described = response.groups.emplace_back(ConsumerGroupDescribe::Group{Code::None,
                                                                                    {},
                                                                                    name,
                                                                                    std::string(nameOf(group.state)),
                                                                                    group.generation,
                                                                                    group.assignmentEpoch,
                                                                                    group.protocol});
        if (request.includeAuthorizedOperations)
            described.authorizedOperations = AuthorizedOperations::of(exchange->user()).onGroup;
        for (const MemberDescription& it : group.members)
            described.members.push_back({it.memberId,
                                         instanceOf(it),
                                         {},
                                         it.epoch,
                                         it.clientId,
                                         hostOf(it),
                                         it.topics,
                                         it.pattern,
                                         shareOf(*exchange, it.assigned),
                                         shareOf(*exchange, it.target.value_or(group::Partitions{})),
                                         static_cast<std::int8_t>(it.protocol)});
    }
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const ShareGroupDescribe::Request& request)
{
    ShareGroupDescribe::Response response;
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        const auto group = exchange->broker.describeShareGroup(name, {});
        if (!group) {
            const Fault wrongName = checkShareGroupName(*exchange, name);
            const Fault fault
                = wrongName ? wrongName : Fault{Code::GroupIdNotFound, concat("Group ", name, " not found.")};
            response.groups.push_back({fault.code, fault.message(), name});
            continue;
        }
        auto& described = response.groups.emplace_back(ShareGroupDescribe::Group{
            Code::None, {}, name, std::string(nameOf(group->state())), group->epoch, group->epoch, "simple"});
        if (request.includeAuthorizedOperations)
            described.authorizedOperations = AuthorizedOperations::of(exchange->user()).onGroup;
        for (const ShareMemberInfo& it : group->members) {
            if (it.epoch > 0)
                described.members.push_back({it.memberId,
                                             {},
                                             it.epoch,
                                             it.client.id,
                                             hostOf(it.client),
                                             it.topics,
                                             shareOf(*exchange, it.assigned)});
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
