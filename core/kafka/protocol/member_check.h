// The checks that come before any request of a member.
#pragma once

#include "core/base/text/encoding.h"
#include "core/kafka/protocol/exchange.h"

namespace minikafka::wire {

/// The coordinator keeps a member's subscription in memory, so its size has a limit.
inline constexpr std::size_t maxSubscriptionBytes = std::size_t(256) << 10;

[[nodiscard]] inline group::ClientInfo clientInfoOf(const Exchange& exchange)
{
    return {exchange.client, true, exchange.peer->address, exchange.user().id()};
}

/// A user who has logged in may act only as one of their own members. An id that nobody has passes this check.
[[nodiscard]] inline Fault checkActsAs(const Exchange& exchange, const std::string& group,
                                       const group::MemberIdentity& identity)
{
    const int user = exchange.user().id();
    const group::ClientInfo* client = user == 0 ? nullptr : exchange.broker.coordinator().clientOf(group, identity);
    return client && client->user != user ? Fault{Code::GroupAuthorizationFailed, "That member is somebody else's."}
                                          : Fault{};
}

/// How many members the user has, in groups of both kinds.
[[nodiscard]] inline std::int64_t memberCountOf(const Exchange& exchange)
{
    const int user = exchange.user().id();
    return std::ssize(exchange.broker.coordinator().membersOf(user))
           + std::ssize(exchange.broker.shareProtocol()->membersOf(user));
}

/// For a request that may add a member.
[[nodiscard]] inline Fault checkJoins(const Exchange& exchange, const std::string& group,
                                      const group::MemberIdentity& identity)
{
    constexpr std::size_t longestId = 255;
    if (identity.instanceId.size() > longestId || identity.memberId.size() > 2 * longestId
        || !isUtf8(identity.instanceId) || !isUtf8(identity.memberId))
        return {Code::InvalidRequest, concat("A group.instance.id is text of up to ", longestId,
                                             " bytes, and a member id may be twice as long.")};
    const GroupCoordinator& groups = exchange.broker.coordinator();
    if (exchange.user().id() == 0 || groups.clientOf(group, identity))
        return checkActsAs(exchange, group, identity);
    return denial(exchange.user().mayJoin(group, memberCountOf(exchange)), Code::GroupAuthorizationFailed);
}

/// For each request of a share group's worker. All of them change the group, so a muted user may send none.
[[nodiscard]] inline Fault checkWorksAs(const Exchange& exchange, const std::string& group, const std::string& memberId)
{
    constexpr std::size_t longestId = 36;
    if (group.empty() || memberId.empty() || memberId.size() > longestId || !isUtf8(memberId))
        return {Code::InvalidRequest,
                concat("A worker needs a group, and a member id of up to ", longestId, " bytes.")};
    User& user = exchange.user();
    const ShareMemberInfo* member
        = user.id() == 0 ? nullptr : exchange.broker.shareProtocol()->findMember(group, memberId);
    if (member && member->client.user != user.id())
        return {Code::GroupAuthorizationFailed, "That member is somebody else's."};
    return denial(member || user.id() == 0 ? user.mayCommit(group) : user.mayJoin(group, memberCountOf(exchange)),
                  Code::GroupAuthorizationFailed);
}

/// Fails unless `group` is a share group, or could become one.
[[nodiscard]] inline Fault checkShareGroupName(const Exchange& exchange, const std::string& group)
{
    const auto valid = exchange.broker.shareProtocol()->checkName(group);
    return faultOf(valid,
                   !valid && valid.error().code == ErrorCode::Conflict ? Code::GroupIdNotFound : Code::InvalidGroupId);
}

} // namespace minikafka::wire
