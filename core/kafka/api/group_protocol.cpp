#include "core/kafka/api/group_protocol.h"

#include <array>

namespace minikafka::group {

std::string_view nameOf(GroupError error)
{
    switch (error) {
    case GroupError::IllegalGeneration: return "ILLEGAL_GENERATION";
    case GroupError::InconsistentGroupProtocol: return "INCONSISTENT_GROUP_PROTOCOL";
    case GroupError::InvalidGroupId: return "INVALID_GROUP_ID";
    case GroupError::UnknownMemberId: return "UNKNOWN_MEMBER_ID";
    case GroupError::InvalidSessionTimeout: return "INVALID_SESSION_TIMEOUT";
    case GroupError::RebalanceInProgress: return "REBALANCE_IN_PROGRESS";
    case GroupError::MemberIdRequired: return "MEMBER_ID_REQUIRED";
    case GroupError::GroupMaxSizeReached: return "GROUP_MAX_SIZE_REACHED";
    case GroupError::None: break;
    }
    return "NONE";
}

std::string_view nameOf(State state)
{
    constexpr std::array names{"Empty", "PreparingRebalance", "CompletingRebalance", "Stable"};
    return names.at(static_cast<std::size_t>(state));
}

} // namespace minikafka::group
