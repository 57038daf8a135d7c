// DescribeGroups: a group's state and members. It has no lag: tools compute lag from OffsetFetch and ListOffsets.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DescribeGroups::Request& request)
{
    constexpr std::int32_t allOnGroup = 3'400; // Kafka's permission bits for all operations on a group.
    const std::set<std::string> known = exchange->broker.offsets().groupNames();
    DescribeGroups::Response response;
    for (const std::string& name : std::set(request.groups.begin(), request.groups.end())) {
        const GroupDescription group = exchange->broker.describeGroup(name);
        const bool isStable = group.state == group::State::Stable; // Assignments are valid only in this state.
        auto& described = response.groups.emplace_back(DescribeGroups::Group{
            Code::None, name, known.contains(name) ? std::string(group::nameOf(group.state)) : "Dead",
            group.protocolType, isStable ? group.protocol : ""});
        described.permissions = request.wantsPermissions ? allOnGroup : notAsked;
        for (const MemberDescription& it : group.members) {
            auto& member = described.members.emplace_back(DescribeGroups::Member{it.memberId, {}, it.clientId});
            member.host = "/" + (it.host.empty() ? "minikafka" : it.host);
            member.subscription.data = isStable ? it.subscriptionBytes : "";
            member.assignment.data = isStable ? it.assignmentBytes : "";
        }
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
