#include "core/kafka/client/membership.h"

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

Timer atNextHeartbeat(Clock& clock, std::function<void()> action)
{
    constexpr Milliseconds second{1'000};
    return clock.routinely(second - (clock.uptime() % second), std::move(action));
}

void Membership::step(const std::function<void(const Step&)>& onStep)
{
    using Kind = event::MemberNews::Kind;
    if (m_phase == Phase::Evicted) {
        m_phase = Phase::MustJoin;
        m_identity = {};
        onStep({Kind::Lost, std::exchange(m_owned, {})});
    } else if (m_phase == Phase::Assigned) {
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

void Membership::join()
{
    group::JoinRequest request{m_identity.memberId, clientId(), {}, m_config.sessionTimeout, m_config.maxPollInterval};
    request.isOutside = m_options.isOutside;
    const group::Subscription subscription{m_options.topics, m_owned, m_ownedSince};
    for (const Assignor assignor : offeredBy(m_config.assignor))
        request.protocols.push_back(
            {std::string(nameOf(assignor)), encodeSubscription(subscription, assignor == Assignor::CooperativeSticky)});
    // Ask for a member id first, as Kafka's clients do. Without an id, we could not leave while this request waits.
    request.needsKnownId = true;
    m_phase = Phase::Joining;
    m_wantsRejoin = false;
    m_assignedCounts.clear();
    m_cluster.groupProtocol()->joinGroup(
        m_group, std::move(request), whileConnected([this](const group::JoinResponse& response) {
            if (response.error != GroupError::None && response.error != GroupError::MemberIdRequired)
                return handle(response.error);
            m_identity = response.identity;
            if (response.error == GroupError::MemberIdRequired)
                return join();
            m_joined = response;
            enter(Phase::MustSync);
        }));
}

void Membership::sync()
{
    m_phase = Phase::Syncing;
    const bool isLeader = m_joined.leader == m_identity.memberId;
    m_cluster.groupProtocol()->syncGroup(
        m_group, {m_identity, isLeader ? assignAsLeader() : group::BytesByMember{}},
        whileConnected([this](const group::SyncResponse& response) {
            if (response.error != GroupError::None)
                return handle(response.error);
            m_given = group::decodeAssignment(response.assignment).value_or(group::Partitions{});
            enter(Phase::Assigned);
        }));
}

group::BytesByMember Membership::assignAsLeader()
{
    group::Subscriptions members;
    for (const auto& [id, bytes] : std::exchange(m_joined.subscriptions, {})) {
        members[id] = group::decodeSubscription(bytes).value_or(group::Subscription{});
        for (const std::string& topic : members[id].topics) {
            if (!m_assignedCounts.contains(topic))
                m_assignedCounts[topic] = m_cluster.partitionCount(topic);
        }
    }
    const Assignor assignor = group::findAssignor(m_joined.protocol).value_or(Assignor::Range);
    group::BytesByMember assignments;
    for (const auto& [id, share] : group::assign(assignor, members, m_assignedCounts))
        assignments[id] = group::encodeAssignment(share);
    return assignments;
}

Membership::Step Membership::takeAssignment()
{
    group::Partitions revoked = std::exchange(m_owned, std::move(m_given));
    std::erase_if(revoked, [&](const TopicPartition& it) { return m_owned.contains(it); });
    m_ownedSince = m_identity.generation;
    // A cooperative member joins again to report the partitions that it released. Only then can others get them.
    m_phase = m_wantsRejoin || !revoked.empty() ? Phase::MustJoin : Phase::Stable;
    return revoked.empty() ? Step{} : Step{event::MemberNews::Kind::Revoked, std::move(revoked)};
}

void Membership::heartbeat()
{
    if ((m_phase != Phase::Stable && !isBetweenRounds()) || m_identity.generation < 0)
        return;
    // The broker does not rebalance when partitions are added. The group's leader must notice that and rejoin.
    if (std::ranges::any_of(m_assignedCounts,
                            [&](auto& it) { return m_cluster.partitionCount(it.first) != it.second; }))
        rejoinSoon();
    const GroupError error = m_cluster.groupProtocol()->heartbeat(m_group, m_identity);
    if (error == GroupError::RebalanceInProgress)
        rejoinSoon();
    else if (error != GroupError::None)
        noteEviction();
}

void Membership::handle(GroupError error)
{
    m_error = error;
    if (error == GroupError::RebalanceInProgress)
        enter(Phase::MustJoin);
    else if (error == GroupError::UnknownMemberId || error == GroupError::IllegalGeneration)
        noteEviction();
    else
        enter(Phase::Refused);
}

void Membership::leave()
{
    m_connection = std::make_shared<char>();
    m_phase = Phase::Evicted;
    if (const std::string id = m_identity.memberId; !id.empty())
        m_cluster.groupProtocol()->leaveGroup(m_group, id);
}

void Membership::noteEviction()
{
    leave(); // The group may still have our member id, in a newer generation.
    m_onChange();
}

void Membership::rejoinSoon()
{
    m_wantsRejoin = true;
    if (m_phase == Phase::Stable)
        enter(Phase::MustJoin);
}

void Membership::dropTopic(const std::string& topic)
{
    if (std::erase(m_options.topics, topic) == 0)
        return;
    for (group::Partitions* partitions : {&m_owned, &m_given})
        std::erase_if(*partitions, [&](const TopicPartition& it) { return it.topic == topic; });
    rejoinSoon();
}

void Membership::enter(Phase phase)
{
    m_phase = phase;
    m_onChange();
}

} // namespace minikafka
