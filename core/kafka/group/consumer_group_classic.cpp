// How a consumer group serves a member that speaks the classic protocol. The member notices nothing unusual:
//
//     JoinGroup   reconciles the member, and is answered at once. Its generation is the member's epoch. Nobody leads.
//     SyncGroup   returns the partitions that the member may own now.
//     Heartbeat   says "rebalance in progress" if the member could get further, so that it joins again.
#include "core/kafka/group/classic_group.h"
#include "core/kafka/group/consumer_group.h"

namespace minikafka::group {

void ConsumerGroup::join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer)
{
    if (const GroupError error = checkClassicJoin(request); error != GroupError::None) {
        m_output.joins.emplace_back(std::move(answer), JoinResponse{error});
        return;
    }
    const std::size_t membersBefore = m_members.size();
    if (request.memberId.empty())
        request.memberId = admit({{}, joiningEpoch, request.instanceId}, request.client);

    const std::string id = request.memberId;
    const Subscription wanted = subscriptionOf(request);
    Member& member = m_members.at(id);
    request.instanceId = member.instanceId;
    member.lastHeard = now;
    member.sessionTimeout = request.sessionTimeout;
    const bool wantsOther = updateWishes(
        member, {.identity = {}, .rebalanceTimeout = request.rebalanceTimeout, .topics = wanted.topics, .pattern = ""});
    member.classic = std::move(request);
    if (m_members.size() > membersBefore || wantsOther)
        raiseEpoch(m_members.size() > membersBefore ? Change::Kind::Joined : Change::Kind::Resubscribed,
                   member.client.id);
    refreshTarget();
    reconcile(id, wanted.owned, now);
    noteIfSettled();

    member.deadline = member.deadline.value_or(now + member.rebalanceTimeout); // For its SyncGroup.
    m_output.joins.emplace_back(
        std::move(answer),
        JoinResponse{GroupError::None, {id, member.epoch, member.instanceId}, member.classic->protocols.front().name});
}

GroupError ConsumerGroup::checkClassicJoin(const JoinRequest& request) const
{
    if (!isAllowedSession(request.sessionTimeout))
        return GroupError::InvalidSessionTimeout;
    if (request.protocolType != "consumer" || request.protocols.empty()
        || !decodeSubscription(request.protocols.front().metadata))
        return GroupError::InconsistentGroupProtocol;

    const std::string id = request.memberId.empty() ? memberIdOf(request.instanceId) : request.memberId;
    if (const GroupError error = checkMember({id, -1, request.instanceId}); !id.empty() && error != GroupError::None)
        return error;
    if (!request.memberId.empty() && !m_members.at(id).classic)
        return GroupError::UnknownMemberId;
    if (id.empty() && m_members.size() >= m_rules.maxMembers)
        return GroupError::GroupMaxSizeReached;

    // The classic members must have an assignor in common, because the group may become a classic one again.
    const auto isShared = [&](const Protocol& wanted) {
        return std::ranges::all_of(m_members, [&](const auto& it) {
            const auto& other = it.second.classic;
            return !other || it.first == id || std::ranges::count(other->protocols, wanted.name, &Protocol::name) > 0;
        });
    };
    return std::ranges::any_of(request.protocols, isShared) ? GroupError::None : GroupError::InconsistentGroupProtocol;
}

GroupError ConsumerGroup::checkClassic(const MemberIdentity& identity) const
{
    const bool isOfNewerProtocol = m_members.contains(identity.memberId) && !m_members.at(identity.memberId).classic;
    return isOfNewerProtocol ? GroupError::UnknownMemberId : checkEpoch(identity);
}

void ConsumerGroup::sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer)
{
    SyncResponse response{checkClassic(request.identity)};
    if (response.error == GroupError::None) {
        Member& member = m_members.at(request.identity.memberId);
        member.lastHeard = now;
        // A member that has something to give up must hear of it. Any other had better join again at once.
        if (member.epoch < m_generation && member.revoking.empty())
            response.error = GroupError::RebalanceInProgress;
        else
            response.assignment = encodeAssignment(member.assigned);
        if (response.error == GroupError::None && member.revoking.empty())
            member.deadline.reset();
    }
    m_output.syncs.emplace_back(std::move(answer), std::move(response));
}

GroupError ConsumerGroup::heartbeat(const MemberIdentity& identity, Milliseconds now)
{
    if (const GroupError error = checkClassic(identity); error != GroupError::None)
        return error;
    Member& member = m_members.at(identity.memberId);
    member.lastHeard = now;
    if (!canAdvance(member))
        return GroupError::None;
    member.deadline = member.deadline.value_or(now + member.rebalanceTimeout); // For its JoinGroup.
    return GroupError::RebalanceInProgress;
}

void ConsumerGroup::moveIn(std::vector<MovedMember> members)
{
    const auto claim = [this](const std::string& id, const Partitions& partitions) {
        for (const TopicPartition& where : partitions) {
            if (m_owners.try_emplace(where, Owner{id, m_generation}).second)
                m_members.at(id).assigned.insert(where);
        }
    };
    for (const auto& [asked, assigned, lastHeard] : members) {
        Member& member = m_members.at(admit({asked.memberId, m_generation, asked.instanceId}, asked.client));
        updateWishes(
            member,
            {.identity = {}, .rebalanceTimeout = asked.rebalanceTimeout, .topics = subscriptionOf(asked).topics});
        member.sessionTimeout = asked.sessionTimeout;
        member.lastHeard = lastHeard;
        member.epoch = m_generation;
        member.classic = asked;
        claim(asked.memberId, assigned);
    }
    // In the middle of a rebalance, a cooperative member goes on reading what it owned when it joined.
    for (auto& [id, member] : m_members) {
        claim(id, subscriptionOf(*member.classic).owned);
        member.target = member.assigned;
    }
    if (!m_members.empty())
        note(Change::Kind::Converted);
}

bool ConsumerGroup::hasOnlyClassicMembers() const
{
    return !m_members.empty()
           && std::ranges::all_of(m_members, [](const auto& it) { return it.second.classic.has_value(); });
}

std::vector<MovedMember> ConsumerGroup::moveOut(Milliseconds /*now*/)
{
    std::vector<MovedMember> moved;
    for (const auto& [id, member] : m_members) {
        moved.push_back({*member.classic, member.assigned, member.lastHeard});
        moved.back().assigned.insert(member.revoking.begin(), member.revoking.end());
    }
    return moved;
}

} // namespace minikafka::group
