#include "core/group/protocol.h"

#include <array>

namespace minikafka::group {

std::string_view nameOf(Refusal refusal)
{
    switch (refusal) {
    case Refusal::IllegalGeneration: return "ILLEGAL_GENERATION";
    case Refusal::InconsistentGroupProtocol: return "INCONSISTENT_GROUP_PROTOCOL";
    case Refusal::InvalidGroupId: return "INVALID_GROUP_ID";
    case Refusal::UnknownMemberId: return "UNKNOWN_MEMBER_ID";
    case Refusal::InvalidSessionTimeout: return "INVALID_SESSION_TIMEOUT";
    case Refusal::RebalanceInProgress: return "REBALANCE_IN_PROGRESS";
    case Refusal::MemberIdRequired: return "MEMBER_ID_REQUIRED";
    case Refusal::GroupMaxSizeReached: return "GROUP_MAX_SIZE_REACHED";
    case Refusal::None: break;
    }
    return "NONE";
}

std::string_view nameOf(State state)
{
    constexpr std::array names{"Empty", "PreparingRebalance", "CompletingRebalance", "Stable"};
    return names.at(static_cast<std::size_t>(state));
}

} // namespace minikafka::group
