#include "core/kafka/group/coordinator.h"

namespace minikafka::group {

const Protocol* Coordinator::Member::findProtocol(const std::string& name) const
{
    const auto found = std::ranges::find(asked.protocols, name, &Protocol::name);
    return found == asked.protocols.end() ? nullptr : &*found;
}

void Coordinator::join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer)
{
    const auto respond = [&](JoinResponse response) { m_output.joins.emplace_back(answer, std::move(response)); };
    if (const GroupError error = checkJoin(request); error != GroupError::None)
        return respond({error});
    if (request.memberId.empty()) {
        request.memberId = m_newId(request.clientId);
        if (request.needsKnownId) {
            m_promisedIds[request.memberId] = now + request.sessionTimeout;
            return respond({GroupError::MemberIdRequired, {request.memberId}});
        }
    }

    const std::string id = request.memberId;
    m_promisedIds.erase(id);
    const auto [found, isNew] = m_members.try_emplace(id, Member{request});
    Member& member = found->second;
    member.lastHeard = now;
    // An unchanged request means that the member missed our response. But a leader also rejoins for new partitions.
    const bool asksTheSame = !isNew && member.asked.protocols == request.protocols;
    if (asksTheSame && (m_state == State::CompletingRebalance || (m_state == State::Stable && id != m_leader)))
        return respond(joinResponseFor(id));

    if (member.heldJoin)
        m_output.joins.emplace_back(member.heldJoin, JoinResponse{GroupError::RebalanceInProgress});
    member.asked = std::move(request);
    member.heldJoin = std::move(answer);
    if (isNew && (m_state == State::Empty || m_gatherUntil) && m_rules.initialDelay > Milliseconds(0))
        m_gatherUntil = now + m_rules.initialDelay;
    if (m_leader.empty())
        m_leader = id;
    if (isNew || m_state != State::PreparingRebalance)
        beginRebalance(isNew ? Change::Kind::Joined : Change::Kind::AskedToRebalance, member.asked.clientId, now);
    completeJoinIfAllAreIn(now);
}

GroupError Coordinator::checkJoin(const JoinRequest& request) const
{
    const std::string& id = request.memberId;
    if (request.sessionTimeout < m_rules.shortestSession || request.sessionTimeout > m_rules.longestSession)
        return GroupError::InvalidSessionTimeout;
    if (!id.empty() && !m_members.contains(id) && !m_promisedIds.contains(id))
        return GroupError::UnknownMemberId;
    if (id.empty() && m_members.size() + m_promisedIds.size() >= m_rules.maxMembers)
        return GroupError::GroupMaxSizeReached;
    const bool isSameType = m_members.empty() || m_members.begin()->second.asked.protocolType == request.protocolType;
    const bool sharesOne
        = std::ranges::any_of(request.protocols, [&](auto& it) { return isSharedByOthers(it.name, id); });
    return isSameType && sharesOne && !request.protocolType.empty() ? GroupError::None
                                                                    : GroupError::InconsistentGroupProtocol;
}

bool Coordinator::isSharedByOthers(const std::string& protocol, const std::string& exceptMember) const
{
    return std::ranges::all_of(m_members,
                               [&](auto& it) { return it.second.findProtocol(protocol) || it.first == exceptMember; });
}

void Coordinator::beginRebalance(Change::Kind why, const std::string& clientId, Milliseconds now)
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
void Coordinator::completeJoinIfAllAreIn(Milliseconds now)
{
    const auto isIn = [](const auto& it) { return it.second.heldJoin != nullptr; };
    if (m_state != State::PreparingRebalance || !std::ranges::all_of(m_members, isIn)
        || (!m_members.empty() && (m_gatherUntil || !m_promisedIds.empty())))
        return;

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
    m_output.changes.push_back(
        {Change::Kind::GenerationBegan, m_members.at(m_leader).asked.clientId, false, m_generation});
    for (auto& [id, member] : m_members) {
        m_output.joins.emplace_back(std::exchange(member.heldJoin, nullptr), joinResponseFor(id));
        member.lastHeard = now;
        member.hasSynced = false;
        member.assignment.clear();
    }
}

/// Each member votes for its first choice among the protocols that all members support. The leader's order breaks ties.
std::string Coordinator::electProtocol() const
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

JoinResponse Coordinator::joinResponseFor(const std::string& memberId) const
{
    JoinResponse response{GroupError::None, {memberId, m_generation}, m_protocol, m_leader};
    for (auto it = m_members.begin(); memberId == m_leader && it != m_members.end(); ++it)
        response.subscriptions[it->first] = it->second.findProtocol(m_protocol)->metadata;
    return response;
}

void Coordinator::sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer)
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
    m_output.changes.push_back({Change::Kind::Settled, asker.asked.clientId, false, m_generation});
    for (auto& [id, member] : m_members) {
        if (const auto share = request.assignments.find(id); share != request.assignments.end())
            member.assignment = share->second;
        answerSync(member, GroupError::None, now);
    }
}

void Coordinator::answerSync(Member& member, GroupError error, Milliseconds now)
{
    if (const auto answer = std::exchange(member.heldSync, nullptr)) {
        m_output.syncs.emplace_back(answer, SyncResponse{error, error == GroupError::None ? member.assignment : ""});
        member.lastHeard = now;
    }
}

GroupError Coordinator::admit(const MemberIdentity& identity, Milliseconds now, State refusedIn)
{
    const auto member = m_members.find(identity.memberId);
    if (member == m_members.end())
        return GroupError::UnknownMemberId;
    if (identity.generation != m_generation)
        return GroupError::IllegalGeneration;
    member->second.lastHeard = now;
    return m_state == refusedIn ? GroupError::RebalanceInProgress : GroupError::None;
}

GroupError Coordinator::heartbeat(const MemberIdentity& identity, Milliseconds now)
{
    return admit(identity, now, State::PreparingRebalance);
}

GroupError Coordinator::checkCommit(const MemberIdentity& identity, Milliseconds now)
{
    if (!m_rules.fencesCommits || (identity.generation < 0 && m_state == State::Empty))
        return GroupError::None;
    // During PreparingRebalance the old generation may still commit, so that the next owners start at the right offset.
    return admit(identity, now, State::CompletingRebalance);
}

GroupError Coordinator::leave(const std::string& memberId, Milliseconds now)
{
    if (m_members.contains(memberId))
        remove(memberId, Change::Kind::Left, now);
    else if (m_promisedIds.erase(memberId) == 0)
        return GroupError::UnknownMemberId;
    completeJoinIfAllAreIn(now);
    return GroupError::None;
}

void Coordinator::remove(const std::string& memberId, Change::Kind why, Milliseconds now)
{
    auto gone = m_members.extract(memberId);
    Member& member = gone.mapped();
    if (member.heldJoin)
        m_output.joins.emplace_back(member.heldJoin, JoinResponse{GroupError::UnknownMemberId});
    answerSync(member, GroupError::UnknownMemberId, now);
    if (gone.key() == m_leader)
        m_leader = m_members.empty() ? "" : m_members.begin()->first;
    beginRebalance(why, member.asked.clientId, now);
}

void Coordinator::tick(Milliseconds now)
{
    const bool isRoundOver = m_roundEnd && *m_roundEnd <= now;
    std::erase_if(m_promisedIds, [&](const auto& it) { return it.second <= now || isRoundOver; });
    if (isRoundOver || m_gatherUntil <= now)
        m_gatherUntil.reset();
    if (isRoundOver)
        m_roundEnd.reset();

    std::vector<std::pair<std::string, Change::Kind>> overdue;
    for (const auto& [id, member] : m_members) {
        const bool hasDoneItsPart
            = m_state == State::PreparingRebalance ? member.heldJoin != nullptr : member.hasSynced;
        if (const auto end = member.sessionEnd(); end && *end <= now)
            overdue.emplace_back(id, Change::Kind::SessionExpired);
        else if (isRoundOver && !hasDoneItsPart)
            overdue.emplace_back(id, Change::Kind::MissedRebalance);
    }
    for (const auto& [id, why] : overdue)
        remove(id, why, now);
    completeJoinIfAllAreIn(now);
}

std::optional<Milliseconds> Coordinator::nextDeadline() const
{
    constexpr auto never = Milliseconds::max();
    Milliseconds next = std::min(m_roundEnd.value_or(never), m_gatherUntil.value_or(never));
    for (const auto& [id, until] : m_promisedIds)
        next = std::min(next, until);
    for (const auto& [id, member] : m_members)
        next = std::min(next, member.sessionEnd().value_or(never));
    return next == never ? std::nullopt : std::optional(next);
}

Milliseconds Coordinator::longestRebalanceTimeout() const
{
    Milliseconds longest{0};
    for (const auto& [id, member] : m_members)
        longest = std::max(longest, member.asked.rebalanceTimeout);
    return longest;
}

} // namespace minikafka::group
