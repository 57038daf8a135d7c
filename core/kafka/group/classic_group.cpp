#include "core/kafka/group/classic_group.h"

namespace minikafka::group {

const Protocol* ClassicGroup::Member::findProtocol(const std::string& name) const
{
    const auto found = std::ranges::find(asked.protocols, name, &Protocol::name);
    return found == asked.protocols.end() ? nullptr : &*found;
}

void ClassicGroup::Member::take(JoinRequest request, Milliseconds now)
{
    static_cast<MemberBase&>(*this) = {request.client, request.instanceId, request.sessionTimeout, now};
    asked = std::move(request);
}

Subscription subscriptionOf(const JoinRequest& request)
{
    const bool isConsumer = request.protocolType == "consumer" && !request.protocols.empty();
    return isConsumer ? decodeSubscription(request.protocols.front().metadata).value_or(Subscription{})
                      : Subscription{};
}

void ClassicGroup::join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer)
{
    const auto respond = [&](JoinResponse response) { m_output.joins.emplace_back(answer, std::move(response)); };
    if (const GroupError error = checkJoin(request); error != GroupError::None)
        return respond({error});

    const bool isStatic = !request.instanceId.empty();
    const bool isBack = request.memberId.empty() && m_instances.contains(request.instanceId);
    if (request.memberId.empty()) {
        request.memberId = m_newId(isStatic ? request.instanceId : request.client.id);
        if (request.needsKnownId && !isStatic) {
            m_promisedIds[request.memberId] = now + request.sessionTimeout;
            return respond({GroupError::MemberIdRequired, {request.memberId}});
        }
    }
    if (auto response = isBack ? welcomeBack(request, now) : std::nullopt)
        return respond(std::move(*response));

    const std::string id = request.memberId;
    m_promisedIds.erase(id);
    const auto [found, isNew] = m_members.try_emplace(id);
    Member& member = found->second;
    member.lastHeard = now;
    if (isStatic)
        m_instances[request.instanceId] = id;
    else
        request.instanceId = member.instanceId;

    // An unchanged request means that the member missed our response. But a leader also rejoins for new partitions.
    const bool asksTheSame = !isNew && !isBack && member.asked.protocols == request.protocols;
    if (asksTheSame && (m_state == State::CompletingRebalance || (m_state == State::Stable && id != m_leader)))
        return respond(joinResponseFor(id));

    if (member.heldJoin)
        m_output.joins.emplace_back(member.heldJoin, JoinResponse{GroupError::RebalanceInProgress});
    member.take(std::move(request), now);
    member.heldJoin = std::move(answer);
    if (isNew && (m_state == State::Empty || m_gatherUntil) && m_rules.initialDelay > Milliseconds(0))
        m_gatherUntil = now + m_rules.initialDelay;
    if (m_leader.empty())
        m_leader = id;
    if (isNew || m_state != State::PreparingRebalance)
        beginRebalance(isNew ? Change::Kind::Joined : Change::Kind::AskedToRebalance, member.client.id, now);
    completeJoinIfAllAreIn(now);
}

std::optional<JoinResponse> ClassicGroup::welcomeBack(const JoinRequest& request, Milliseconds now)
{
    const std::string& id = request.memberId;
    const std::string oldId = std::exchange(m_instances.at(request.instanceId), id);
    auto place = m_members.extract(oldId);
    place.key() = id;
    Member& member = m_members.insert(std::move(place)).position->second;
    turnAway(member, GroupError::FencedInstanceId, now);
    member.take(request, now);
    m_leader = m_leader == oldId ? id : m_leader;
    m_output.changes.push_back({Change::Kind::Returned, member.client.id, false, m_generation});
    if (m_state != State::Stable || electProtocol() != m_protocol)
        return std::nullopt;

    // Nobody may work out a new assignment now. An older client is kept from that by not telling it that it leads.
    JoinResponse response = joinResponseFor(id);
    response.skipsAssignment = id == m_leader;
    if (response.skipsAssignment && !request.canSkipAssignment)
        return JoinResponse{GroupError::None, response.identity, m_protocol, oldId};
    return response;
}

GroupError ClassicGroup::checkJoin(const JoinRequest& request) const
{
    const std::string& claimed = request.memberId;
    const std::string id = claimed.empty() ? memberIdOf(request.instanceId) : claimed;
    if (!isAllowedSession(request.sessionTimeout))
        return GroupError::InvalidSessionTimeout;
    const bool isPromised = m_promisedIds.contains(claimed) && request.instanceId.empty();
    if (const GroupError error = checkMember({claimed, -1, request.instanceId});
        !claimed.empty() && !isPromised && error != GroupError::None)
        return error;
    if (id.empty() && m_members.size() + m_promisedIds.size() >= m_rules.maxMembers)
        return GroupError::GroupMaxSizeReached;
    const bool isSameType = m_members.empty() || m_members.begin()->second.asked.protocolType == request.protocolType;
    const bool sharesOne
        = std::ranges::any_of(request.protocols, [&](auto& it) { return isSharedByOthers(it.name, id); });
    return isSameType && sharesOne && !request.protocolType.empty() ? GroupError::None
                                                                    : GroupError::InconsistentGroupProtocol;
}

bool ClassicGroup::isSharedByOthers(const std::string& protocol, const std::string& exceptMember) const
{
    return std::ranges::all_of(m_members,
                               [&](auto& it) { return it.second.findProtocol(protocol) || it.first == exceptMember; });
}

void ClassicGroup::beginRebalance(Change::Kind why, const std::string& clientId, Milliseconds now)
{
    const bool starts = m_state != State::PreparingRebalance;
    m_output.changes.push_back({why, clientId, starts && !m_members.empty(), m_generation});
    if (!starts)
        return;
    for (auto& [id, member] : m_members)
        answerSync(member, GroupError::RebalanceInProgress, now); // The old generation will get no assignment.
    m_state = State::PreparingRebalance;
    m_roundEnd = now + longestRebalanceTimeout();
}

/// Waits for every member, because a member joins only after it has stopped reading the partitions that it gives up.
/// When the time for that is over, only static members can still be missing. They keep their places.
void ClassicGroup::completeJoinIfAllAreIn(Milliseconds now, bool isRoundOver)
{
    const auto isIn = [](const auto& it) { return it.second.heldJoin != nullptr; };
    if (m_state != State::PreparingRebalance || (!isRoundOver && !std::ranges::all_of(m_members, isIn))
        || (!m_members.empty() && (m_gatherUntil || !m_promisedIds.empty())))
        return;
    if (!m_members.empty() && !m_members.at(m_leader).heldJoin) {
        const auto present = std::ranges::find_if(m_members, isIn);
        m_roundEnd = now + std::max(longestRebalanceTimeout(), m_rules.shortestSession);
        if (present == m_members.end())
            return;
        m_leader = present->first;
    }

    ++m_generation;
    m_gatherUntil.reset();
    if (m_members.empty()) {
        m_state = State::Empty;
        m_protocol.clear();
        m_roundEnd.reset();
        m_output.changes.push_back({Change::Kind::Emptied, {}, false, m_generation});
        return;
    }
    m_state = State::CompletingRebalance;
    m_protocol = electProtocol();
    m_roundEnd = now + longestRebalanceTimeout();
    m_output.changes.push_back({Change::Kind::GenerationBegan, m_members.at(m_leader).client.id, false, m_generation});
    for (auto& [id, member] : m_members) {
        if (member.heldJoin) {
            m_output.joins.emplace_back(std::exchange(member.heldJoin, nullptr), joinResponseFor(id));
            member.lastHeard = now;
        }
        member.hasSynced = false;
        member.assignment.clear();
    }
}

/// Each member votes for its first choice among the protocols that all members support. The leader's order breaks ties.
std::string ClassicGroup::electProtocol() const
{
    const std::vector<Protocol>& offered = m_members.at(m_leader).asked.protocols;
    std::map<std::string, int> votes;
    for (const Protocol& protocol : offered) {
        if (isSharedByOthers(protocol.name, {}))
            votes[protocol.name] = 0;
    }
    const auto isCandidate = [&](const Protocol& it) { return votes.contains(it.name); };
    for (const auto& [id, member] : m_members)
        ++votes[std::ranges::find_if(member.asked.protocols, isCandidate)->name];
    return std::ranges::max_element(offered, {}, [&](const Protocol& it) { return votes[it.name]; })->name;
}

JoinResponse ClassicGroup::joinResponseFor(const std::string& memberId) const
{
    JoinResponse response{
        GroupError::None, {memberId, m_generation, m_members.at(memberId).instanceId}, m_protocol, m_leader};
    for (auto it = m_members.begin(); memberId == m_leader && it != m_members.end(); ++it) {
        response.subscriptions[it->first] = it->second.findProtocol(m_protocol)->metadata;
        if (!it->second.instanceId.empty())
            response.instanceIds[it->first] = it->second.instanceId;
    }
    return response;
}

void ClassicGroup::sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer)
{
    if (const GroupError error = heartbeat(request.identity, now); error != GroupError::None) {
        m_output.syncs.emplace_back(std::move(answer), SyncResponse{error});
        return;
    }
    Member& asker = m_members.at(request.identity.memberId);
    answerSync(asker, GroupError::RebalanceInProgress, now);
    asker.heldSync = std::move(answer);
    asker.hasSynced = true;
    if (m_state == State::Stable)
        return answerSync(asker, GroupError::None, now);
    if (request.identity.memberId != m_leader)
        return;

    m_state = State::Stable;
    m_output.changes.push_back({Change::Kind::Settled, asker.client.id, false, m_generation});
    for (auto& [id, member] : m_members) {
        if (const auto share = request.assignments.find(id); share != request.assignments.end())
            member.assignment = share->second;
        answerSync(member, GroupError::None, now);
    }
}

void ClassicGroup::turnAway(Member& member, GroupError error, Milliseconds now)
{
    if (const auto answer = std::exchange(member.heldJoin, nullptr)) {
        m_output.joins.emplace_back(answer, JoinResponse{error});
        member.lastHeard = now;
    }
    answerSync(member, error, now);
}

void ClassicGroup::answerSync(Member& member, GroupError error, Milliseconds now)
{
    if (const auto answer = std::exchange(member.heldSync, nullptr)) {
        m_output.syncs.emplace_back(answer, SyncResponse{error, error == GroupError::None ? member.assignment : ""});
        member.lastHeard = now;
    }
}

GroupError ClassicGroup::admit(const MemberIdentity& identity, Milliseconds now, State refusedIn)
{
    if (const GroupError error = checkMember(identity); error != GroupError::None)
        return error;
    if (identity.generation != m_generation)
        return GroupError::IllegalGeneration;
    m_members.at(identity.memberId).lastHeard = now;
    return m_state == refusedIn ? GroupError::RebalanceInProgress : GroupError::None;
}

GroupError ClassicGroup::heartbeat(const MemberIdentity& identity, Milliseconds now)
{
    return admit(identity, now, State::PreparingRebalance);
}

GroupError ClassicGroup::checkCommit(const MemberIdentity& identity, const TopicPartition& /*where*/, Milliseconds now)
{
    if (!m_rules.fencesCommits || (identity.generation < 0 && m_state == State::Empty))
        return GroupError::None;
    // During PreparingRebalance the old generation may still commit, so that the next owners start at the right offset.
    return admit(identity, now, State::CompletingRebalance);
}

GroupError ClassicGroup::leave(const MemberIdentity& identity, Milliseconds now)
{
    const std::string id = identity.memberId.empty() ? memberIdOf(identity.instanceId) : identity.memberId;
    if (const GroupError error = checkMember({id, -1, identity.instanceId}); error == GroupError::None)
        remove(id, Change::Kind::Left, now);
    else if (m_promisedIds.erase(id) == 0)
        return error;
    completeJoinIfAllAreIn(now);
    return GroupError::None;
}

void ClassicGroup::remove(const std::string& memberId, Change::Kind why, Milliseconds now)
{
    auto gone = m_members.extract(memberId);
    Member& member = gone.mapped();
    turnAway(member, GroupError::UnknownMemberId, now);
    m_instances.erase(member.instanceId);
    if (gone.key() == m_leader)
        m_leader = m_members.empty() ? "" : m_members.begin()->first;
    beginRebalance(why, member.client.id, now);
}

void ClassicGroup::tick(Milliseconds now)
{
    const bool isRoundOver = m_roundEnd && *m_roundEnd <= now;
    std::erase_if(m_promisedIds, [&](const auto& it) { return it.second <= now || isRoundOver; });
    if (isRoundOver || m_gatherUntil <= now)
        m_gatherUntil.reset();
    if (isRoundOver)
        m_roundEnd.reset();

    const bool wasJoining = m_state == State::PreparingRebalance;
    std::vector<std::pair<std::string, Change::Kind>> overdue;
    for (const auto& [id, member] : m_members) {
        const bool hasDoneItsPart = wasJoining ? member.heldJoin || !member.instanceId.empty() : member.hasSynced;
        if (const auto end = member.sessionEnd(); end && *end <= now)
            overdue.emplace_back(id, Change::Kind::SessionExpired);
        else if (isRoundOver && !hasDoneItsPart)
            overdue.emplace_back(id, Change::Kind::MissedRebalance);
    }
    for (const auto& [id, why] : overdue)
        remove(id, why, now);
    completeJoinIfAllAreIn(now, isRoundOver && wasJoining);
}

std::optional<Milliseconds> ClassicGroup::nextDeadline() const
{
    constexpr auto never = Milliseconds::max();
    Milliseconds next = std::min(m_roundEnd.value_or(never), m_gatherUntil.value_or(never));
    for (const auto& [id, until] : m_promisedIds)
        next = std::min(next, until);
    for (const auto& [id, member] : m_members)
        next = std::min(next, member.sessionEnd().value_or(never));
    return next == never ? std::nullopt : std::optional(next);
}

Milliseconds ClassicGroup::longestRebalanceTimeout() const
{
    Milliseconds longest{0};
    for (const auto& [id, member] : m_members)
        longest = std::max(longest, member.asked.rebalanceTimeout);
    return longest;
}

GroupDescription ClassicGroup::describe(Milliseconds now) const
{
    GroupDescription described{{}, m_state, m_generation, m_protocol};
    for (const auto& [id, member] : m_members) {
        const auto end = member.sessionEnd();
        const Protocol* offered = member.findProtocol(m_protocol);
        described.members.push_back(
            {id, member.client.id, member.client.isOutside, id == m_leader, !end, subscriptionOf(member.asked).topics,
             decodeAssignment(member.assignment).value_or(Partitions{}), end ? *end - now : member.sessionTimeout,
             member.client.host, offered ? offered->metadata : "", member.assignment, member.instanceId});
    }
    return described;
}

void ClassicGroup::visitMembers(const Visit& visit)
{
    for (auto& [id, member] : m_members)
        visit(id, member, !member.sessionEnd());
}

std::vector<MovedMember> ClassicGroup::moveOut(Milliseconds now)
{
    std::vector<MovedMember> moved;
    for (auto& [id, member] : m_members) {
        turnAway(member, GroupError::RebalanceInProgress, now);
        moved.push_back({member.asked, decodeAssignment(member.assignment).value_or(Partitions{}), member.lastHeard});
    }
    return moved;
}

void ClassicGroup::moveIn(std::vector<MovedMember> members, Milliseconds now)
{
    for (auto& [asked, assigned, lastHeard] : members) {
        if (!asked.instanceId.empty())
            m_instances[asked.instanceId] = asked.memberId;
        Member& member = m_members[asked.memberId];
        member.take(std::move(asked), lastHeard);
        member.assignment = encodeAssignment(assigned);
    }
    if (m_members.empty())
        return;
    m_leader = m_members.begin()->first;
    beginRebalance(Change::Kind::Converted, {}, now);
}

} // namespace minikafka::group
