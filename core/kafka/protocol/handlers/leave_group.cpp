// LeaveGroup: removes a member, so that its partitions move at once and not only after its session timeout.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const LeaveGroup::Request& request)
{
    const bool hasList = exchange->version >= 3;
    LeaveGroup::Response response;
    for (const LeaveGroup::Leaver& member :
         hasList ? request.members : std::vector{LeaveGroup::Leaver{request.memberId}}) {
        const Code code = exchange->broker.leaveGroup(request.group, member.id);
        response.members.push_back({member, exchange->report({code})});
        response.error = hasList ? Code::None : code;
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
