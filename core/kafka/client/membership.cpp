#include "core/kafka/client/membership.h"

namespace minikafka {
namespace {

using group::Assignor;
using group::GroupError;

/// A member that lists an eager assignor must give up everything before it joins, since that one might be elected. All
/// lists end alike, so members whose settings differ can always agree.
std::vector<Assignor> offeredBy(Assignor favourite)
{
    if (favourite == Assignor::CooperativeSticky)
        return {favourite};
    return {favourite, favourite == Assignor::Range ? Assignor::RoundRobin : Assignor::Range,
            Assignor::CooperativeSticky};
}

} // namespace

Membership::Membership(Cluster& cluster, std::string group, std::string clientId, std::vector<std::string> topics,
                       bool isOutside, std::function<void()> changed)
    : m_cluster(cluster)
    , m_group(std::move(group))
    , m_clientId(std::move(clientId))
    , m_topics(std::move(topics))
    , m_isOutside(isOutside)
    , m_changed(std::move(changed))
{
}

template <class Response>
Answer<Response> Membership::expect(std::function<void(const Response&)> take)
{
    return [connection = std::weak_ptr(m_connection), take = std::move(take)](const Response& response) {
        if (!connection.expired())
            take(response);
    };
}

bool Membership::hasStep() const
{
    return m_phase == Phase::MustJoin || m_phase == Phase::MustSync || m_phase == Phase::Assigned
           || m_phase == Phase::Evicted;
}

void Membership::step(const MemberSettings& settings, const std::function<void(const Step&)>& tell)
{
    using Kind = Step::Kind;
    if (m_phase == Phase::Evicted) {
        m_phase = Phase::MustJoin;
        m_identity = {};
        tell({Kind::Lost, std::exchange(m_owned, {})});
    } else if (m_phase == Phase::Assigned) {
        tell(takeAssignment());
    } else if (m_phase == Phase::MustSync) {
        tell({Kind::Synced});
        sync();
    } else if (!m_owned.empty() && settings.assignor != Assignor::CooperativeSticky) {
        tell({Kind::GaveUp, std::exchange(m_owned, {})});
    } else {
        tell({m_identity.memberId.empty() ? Kind::Joined : Kind::Rejoined, m_owned});
        join(settings);
    }
}

void Membership::join(const MemberSettings& settings)
{
    group::JoinRequest request{m_identity.memberId, m_clientId, {}, settings.sessionTimeout, settings.maxPollInterval};
    request.isOutside = m_isOutside;
    for (const Assignor assignor : offeredBy(settings.assignor)) {
        request.protocols.push_back(
            {std::string(nameOf(assignor)),
             group::encodeSubscription({m_topics, m_owned, m_ownedSince}, assignor == Assignor::CooperativeSticky)});
    }
    // We ask for our id first, as Kafka's clients do. Without it we could not leave while this request is held.
    request.needsKnownId = true;
    m_phase = Phase::Joining;
    m_wantsRejoin = false;
    m_assignedCounts.clear();
    m_cluster.joinGroup(m_group, std::move(request),
                        expect<group::JoinResponse>([this, settings](const group::JoinResponse& response) {
                            if (response.error != GroupError::None && response.error != GroupError::MemberIdRequired)
                                return handle(response.error);
                            m_identity = response.identity;
                            if (response.error == GroupError::MemberIdRequired)
                                return join(settings);
                            m_joined = response;
                            enter(Phase::MustSync);
                        }));
}

void Membership::sync()
{
    m_phase = Phase::Syncing;
    const bool isLeader = m_joined.leader == m_identity.memberId;
    m_cluster.syncGroup(m_group, {m_identity, isLeader ? assignAsLeader() : group::BytesByMember{}},
                        expect<group::SyncResponse>([this](const group::SyncResponse& response) {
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
    // What a cooperative member lets go of belongs to nobody until it has said so, by joining again.
    m_phase = m_wantsRejoin || !revoked.empty() ? Phase::MustJoin : Phase::Settled;
    return {revoked.empty() ? Step::Kind::TookOver : Step::Kind::Revoked, std::move(revoked)};
}

void Membership::heartbeat()
{
    const bool isKnown = m_phase == Phase::Settled || m_phase == Phase::MustJoin || m_phase == Phase::MustSync
                         || m_phase == Phase::Assigned;
    if (!isKnown || m_identity.generation < 0)
        return;
    // The broker does not rebalance when partitions are added. The leader has to notice, and ask.
    if (std::any_of(m_assignedCounts.begin(), m_assignedCounts.end(),
                    [&](const auto& it) { return m_cluster.partitionCount(it.first) != it.second; }))
        rejoinSoon();
    m_cluster.heartbeat(m_group, m_identity, expect<GroupError>([this](GroupError error) {
                            if (error == GroupError::RebalanceInProgress)
                                rejoinSoon();
                            else if (error != GroupError::None)
                                noteEviction();
                        }));
}

void Membership::handle(GroupError error)
{
    m_refusal = error;
    if (error == GroupError::RebalanceInProgress)
        enter(Phase::MustJoin);
    else if (error == GroupError::UnknownMemberId || error == GroupError::IllegalGeneration)
        noteEviction();
    else
        enter(Phase::Refused);
}

void Membership::leave()
{
    const std::string id = m_identity.memberId;
    m_connection = std::make_shared<char>();
    m_phase = Phase::Evicted;
    if (!id.empty())
        m_cluster.leaveGroup(m_group, id, [](GroupError) {});
}

void Membership::noteEviction()
{
    leave(); // In case the group still has our id, in another generation.
    m_changed();
}

void Membership::rejoinSoon()
{
    m_wantsRejoin = true;
    if (m_phase == Phase::Settled)
        enter(Phase::MustJoin);
}

void Membership::dropTopic(const std::string& topic)
{
    if (std::erase(m_topics, topic) == 0)
        return;
    for (group::Partitions* partitions : {&m_owned, &m_given})
        std::erase_if(*partitions, [&](const TopicPartition& it) { return it.topic == topic; });
    rejoinSoon();
}

void Membership::enter(Phase phase)
{
    m_phase = phase;
    m_changed();
}

} // namespace minikafka
