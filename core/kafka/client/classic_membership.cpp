#include "core/kafka/client/classic_membership.h"

namespace minikafka {
namespace {

using group::Assignor;
using group::GroupError;

/// A member that offers an eager assignor must give up all partitions before it joins, because the group might choose
/// that assignor. Every list ends with the same assignor, so members with different settings can always agree.
std::vector<Assignor> offeredBy(Assignor favourite)
{
    if (favourite == Assignor::CooperativeSticky)
        return {favourite};
    return {favourite, favourite == Assignor::Range ? Assignor::RoundRobin : Assignor::Range,
            Assignor::CooperativeSticky};
}

} // namespace

void ClassicMembership::advance(const std::function<void(const Step&)>& onStep)
{
    using Kind = event::MemberNews::Kind;
    if (m_phase == Phase::Assigned) {
        onStep(takeAssignment());
    } else if (m_phase == Phase::MustSync) {
        onStep({});
        sync();
    } else if (!m_owned.empty() && m_config.assignor != Assignor::CooperativeSticky) {
        onStep({Kind::GaveUp, std::exchange(m_owned, {})});
    } else {
        onStep(m_identity.memberId.empty() ? Step{} : Step{Kind::Rejoined, m_owned});
        join();
    }
}

void ClassicMembership::join()
{
    group::JoinRequest request{
        m_identity.memberId, clientInfo(), {}, m_config.sessionTimeout, m_config.maxPollInterval};
    request.instanceId = m_identity.instanceId;
    request.canSkipAssignment = true;
    const group::Subscription subscription{topics(), m_owned, m_ownedSince};
    for (const Assignor assignor : offeredBy(m_config.assignor))
        request.protocols.push_back(
            {std::string(nameOf(assignor)), encodeSubscription(subscription, assignor == Assignor::CooperativeSticky)});
    // Ask for a member id first, as Kafka's clients do. Without an id, we could not leave while this request waits.
    request.needsKnownId = true;
    m_phase = Phase::Joining;
    m_wantsRejoin = false;
    m_assignedCounts.clear();
    coordinator().joinGroup(
        groupName(), std::move(request), whileConnected([this](const group::JoinResponse& response) {
            if (response.error != GroupError::None && response.error != GroupError::MemberIdRequired)
                return handle(response.error);
            m_identity = response.identity;
            if (response.error == GroupError::MemberIdRequired)
                return join();
            m_joined = response;
            enter(Phase::MustSync);
        }));
}

void ClassicMembership::sync()
{
    m_phase = Phase::Syncing;
    const bool isLeader = m_joined.leader == m_identity.memberId;
    coordinator().syncGroup(groupName(), {m_identity, isLeader ? assignAsLeader() : group::BytesByMember{}},
                            whileConnected([this](const group::SyncResponse& response) {
                                if (response.error != GroupError::None)
                                    return handle(response.error);
                                m_given = group::decodeAssignment(response.assignment).value_or(group::Partitions{});
                                enter(Phase::Assigned);
                            }));
}

group::BytesByMember ClassicMembership::assignAsLeader()
{
    group::Subscriptions members;
    for (const auto& [id, bytes] : std::exchange(m_joined.subscriptions, {})) {
        members[id] = group::decodeSubscription(bytes).value_or(group::Subscription{});
        for (const std::string& topic : members[id].topics) {
            if (!m_assignedCounts.contains(topic))
                m_assignedCounts[topic] = m_context.cluster.partitionCount(topic);
        }
    }
    const Assignor assignor = group::findAssignor(m_joined.protocol).value_or(Assignor::Range);
    group::BytesByMember assignments;
    for (const auto& [id, share] : group::assign(assignor, members, m_assignedCounts))
        assignments[id] = group::encodeAssignment(share);
    return assignments;
}

Membership::Step ClassicMembership::takeAssignment()
{
    Step step = takeGiven();
    m_ownedSince = m_identity.generation;
    // A cooperative member joins again to report the partitions that it released. Only then can others get them.
    m_phase = m_wantsRejoin || !step.partitions.empty() ? Phase::MustJoin : Phase::Stable;
    return step;
}

void ClassicMembership::heartbeat()
{
    if ((m_phase != Phase::Stable && !isBetweenRounds()) || m_identity.generation < 0)
        return;
    // The broker does not rebalance when partitions are added. The group's leader must notice that and rejoin.
    if (std::ranges::any_of(m_assignedCounts,
                            [&](auto& it) { return m_context.cluster.partitionCount(it.first) != it.second; }))
        rejoinSoon();
    const GroupError error = coordinator().heartbeat(groupName(), m_identity);
    if (error == GroupError::RebalanceInProgress)
        rejoinSoon();
    else if (error != GroupError::None)
        handle(error);
}

void ClassicMembership::sendGoodbye(bool keepsPlace)
{
    // A static member just falls silent. While its JoinGroup waits, it knows only its instance id.
    if (!keepsPlace && (!m_identity.memberId.empty() || isStatic()))
        coordinator().leaveGroup(groupName(), group::MemberIdentity(m_identity));
}

void ClassicMembership::rejoinSoon()
{
    m_wantsRejoin = true;
    if (m_phase == Phase::Stable)
        enter(Phase::MustJoin);
}

} // namespace minikafka
