// LeaveGroup: removes a member, so that its partitions move at once and not only after its session timeout.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const LeaveGroup::Request& request)
{
    const bool hasList = exchange->version >= 3;
    LeaveGroup::Response response;
    for (const LeaveGroup::Leaver& member :
         hasList ? request.members : std::vector{LeaveGroup::Leaver{request.memberId}}) {
        const group::MemberIdentity identity{member.id, -1, member.instanceId.value_or("")};
        const Fault denied = checkActsAs(*exchange, request.group, identity);
        const Code code
            = exchange->report(denied ? denied : Fault{exchange->broker.leaveGroup(request.group, identity)});
        response.members.push_back({member.id, member.instanceId, code});
        response.error = hasList ? Code::None : code;
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
