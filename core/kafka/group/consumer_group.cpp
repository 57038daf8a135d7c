#include "core/kafka/group/consumer_group.h"

namespace minikafka::group {

ConsumerHeartbeatResponse ConsumerGroup::heartbeat(const ConsumerHeartbeat& request, Milliseconds now)
{
    if (auto refusal = checkHeartbeat(request); refusal.error != GroupError::None)
        return refusal;
    const MemberIdentity& identity = request.identity;
    if (identity.generation == leavingEpoch) {
        remove(identity.memberId, Change::Kind::Left);
        return {.identity = identity};
    }

    const bool joins = identity.generation == joiningEpoch;
    const std::size_t membersBefore = m_members.size();
    const std::string id = joins ? admit(identity, request.client) : identity.memberId;
    Member& member = m_members.at(id);
    member.lastHeard = now;
    if (identity.generation == awayEpoch) {
        release(std::exchange(member.revoking, {}));
        member.epoch = awayEpoch;
        member.deadline.reset();
        note(Change::Kind::Away, member.client.id);
        return {.identity = identity};
    }

    member.classic.reset();
    member.sessionTimeout = request.sessionTimeout.value_or(Rules::consumerSession);
    if (const bool wantsOther = updateWishes(member, request); m_members.size() > membersBefore)
        raiseEpoch(Change::Kind::Joined, member.client.id);
    else if (wantsOther)
        raiseEpoch(Change::Kind::Resubscribed, member.client.id);
    refreshTarget();
    reconcile(id, request.owned, now);
    noteIfSettled();

    // A member repeats all its fields after an error or a lost response. Then we repeat its assignment too.
    const bool isFull = request.rebalanceTimeout && (request.topics || request.pattern) && request.owned;
    const bool tells = std::exchange(member.hasNews, false) || isFull;
    return {.identity = {id, member.epoch, member.instanceId},
            .assignment = tells ? std::optional(member.assigned) : std::nullopt};
}

ConsumerHeartbeatResponse ConsumerGroup::checkHeartbeat(const ConsumerHeartbeat& request) const
{
    const auto& [id, epoch, instanceId] = request.identity;
    if (const auto valid = request.pattern ? compilePattern(*request.pattern) : Result<Pattern>(); !valid)
        return {GroupError::InvalidRegularExpression, valid.error().message};

    if (epoch == joiningEpoch) {
        const std::string holder = memberIdOf(instanceId);
        if (!holder.empty() && holder != id && m_members.at(holder).epoch != awayEpoch && !m_members.at(holder).classic)
            return {GroupError::UnreleasedInstanceId,
                    "A member with this group.instance.id has not left. It must leave, or its session must expire."};
        if (m_members.contains(id) && m_members.at(id).instanceId != instanceId)
            return {GroupError::InvalidRequest, "A member cannot change its group.instance.id."};
        if (holder.empty() && !m_members.contains(id) && m_members.size() >= m_rules.maxMembers)
            return {GroupError::GroupMaxSizeReached, concat("The limit is ", m_rules.maxMembers, " members.")};
        return {};
    }

    if (const GroupError error = checkMember(request.identity); error != GroupError::None)
        return {error, error == GroupError::UnknownMemberId ? "The group has no such member."
                                                            : "Another member has this group.instance.id."};

    // A member may be one epoch behind if our last response was lost. That is safe if it owns nothing that it should
    // not.
    const Member& member = m_members.at(id);
    const bool missedResponse = epoch == member.previousEpoch && member.epoch != awayEpoch && request.owned
                                && std::ranges::includes(member.assigned, *request.owned);
    if (epoch > 0 && (member.classic || (epoch != member.epoch && !missedResponse)))
        return {GroupError::FencedMemberEpoch, concat("The member's epoch is ", member.epoch, ", not ", epoch,
                                                      ". It must give up its partitions, and join again.")};
    return {};
}

std::string ConsumerGroup::admit(const MemberIdentity& identity, const ClientInfo& client)
{
    const std::string& instanceId = identity.instanceId;
    const std::string id
        = identity.memberId.empty() ? m_newId(instanceId.empty() ? client.id : instanceId) : identity.memberId;
    if (const std::string oldId = memberIdOf(instanceId); !oldId.empty()) {
        auto place = m_members.extract(oldId);
        place.key() = id;
        m_members.insert(std::move(place));
        for (auto& [where, owner] : m_owners)
            owner.memberId = owner.memberId == oldId ? id : owner.memberId;
        note(Change::Kind::Returned, client.id);
    }
    if (!instanceId.empty())
        m_instances[instanceId] = id;

    Member& member = m_members[id];
    member.client = client;
    member.instanceId = instanceId;
    member.epoch = std::max(member.epoch, joiningEpoch);
    return id;
}

bool ConsumerGroup::updateWishes(Member& member, const ConsumerHeartbeat& request)
{
    const auto before = std::tuple(member.topics, member.patternText, member.assignor);
    member.rebalanceTimeout = request.rebalanceTimeout.value_or(member.rebalanceTimeout);
    member.assignor = request.assignor ? request.assignor : member.assignor;
    if (request.topics) {
        const std::set sorted(request.topics->begin(), request.topics->end());
        member.topics.assign(sorted.begin(), sorted.end());
    }
    if (request.pattern && *request.pattern != member.patternText) {
        member.patternText = *request.pattern;
        member.pattern = compilePattern(member.patternText).value_or(nullptr);
        m_matchedRevision = -1;
    }
    return before != std::tuple(member.topics, member.patternText, member.assignor);
}

void ConsumerGroup::reconcile(const std::string& id, const std::optional<Partitions>& owned, Milliseconds now)
{
    Member& member = m_members.at(id);
    const auto stillOwns = [&](const Partitions& partitions) {
        return std::ranges::any_of(partitions, [&](const TopicPartition& it) { return !owned || owned->contains(it); });
    };

    // Step 1.
    if (stillOwns(member.revoking))
        return;
    release(std::exchange(member.revoking, {}));
    std::ranges::set_difference(member.assigned, member.target, std::inserter(member.revoking, member.revoking.end()));
    std::erase_if(member.assigned, [&](const TopicPartition& it) { return member.revoking.contains(it); });
    member.hasNews = member.hasNews || !member.revoking.empty();
    if (stillOwns(member.revoking)) {
        member.deadline = now + member.rebalanceTimeout;
        return note(Change::Kind::AskedToRevoke, member.client.id, member.revoking);
    }
    release(std::exchange(member.revoking, {}));
    member.deadline.reset();

    // Step 2.
    if (member.epoch != m_assignmentEpoch)
        member.previousEpoch = std::exchange(member.epoch, m_assignmentEpoch);

    // Step 3.
    Partitions granted;
    for (const TopicPartition& where : member.target) {
        if (m_owners.try_emplace(where, Owner{id, member.epoch}).second)
            granted.insert(where);
    }
    if (granted.empty())
        return;
    member.assigned.insert(granted.begin(), granted.end());
    member.hasNews = true;
    note(Change::Kind::Granted, member.client.id, std::move(granted));
}

bool ConsumerGroup::canAdvance(const Member& member) const
{
    return member.epoch != m_generation || !member.revoking.empty()
           || std::ranges::any_of(member.target, [&](const TopicPartition& it) { return !m_owners.contains(it); });
}

void ConsumerGroup::release(const Partitions& partitions)
{
    for (const TopicPartition& where : partitions)
        m_owners.erase(where);
}

GroupError ConsumerGroup::checkEpoch(const MemberIdentity& identity) const
{
    if (const GroupError error = checkMember(identity); error != GroupError::None)
        return error;
    const Member& member = m_members.at(identity.memberId);
    if (identity.generation == member.epoch)
        return GroupError::None;
    return member.classic ? GroupError::IllegalGeneration : GroupError::StaleMemberEpoch;
}

GroupError ConsumerGroup::checkCommit(const MemberIdentity& identity, const TopicPartition& where, Milliseconds /*now*/)
{
    if (!m_rules.fencesCommits || (identity.generation < 0 && m_members.empty()))
        return GroupError::None;
    const GroupError error = checkEpoch(identity);

    // A commit may cross a heartbeat that raises the epoch. It is safe if the member has owned the partition all along.
    const auto owner = m_owners.find(where);
    const bool isStillOwner = error == GroupError::StaleMemberEpoch && owner != m_owners.end()
                              && owner->second.memberId == identity.memberId
                              && owner->second.sinceEpoch <= identity.generation
                              && identity.generation < m_members.at(identity.memberId).epoch;
    return isStillOwner ? GroupError::None : error;
}

GroupError ConsumerGroup::leave(const MemberIdentity& identity, Milliseconds /*now*/)
{
    const std::string id = identity.memberId.empty() ? memberIdOf(identity.instanceId) : identity.memberId;
    const GroupError error = checkMember({id, -1, identity.instanceId});
    if (error == GroupError::None)
        remove(id, Change::Kind::Left);
    return error;
}

void ConsumerGroup::remove(const std::string& memberId, Change::Kind why)
{
    const auto gone = m_members.extract(memberId);
    const Member& member = gone.mapped();
    release(member.assigned);
    release(member.revoking);
    m_instances.erase(member.instanceId);
    raiseEpoch(why, member.client.id);
    if (m_members.empty())
        note(Change::Kind::Emptied);
}

void ConsumerGroup::tick(Milliseconds now)
{
    std::vector<std::pair<std::string, Change::Kind>> overdue;
    for (const auto& [id, member] : m_members) {
        if (member.lastHeard + member.sessionTimeout <= now)
            overdue.emplace_back(id, Change::Kind::SessionExpired);
        else if (member.deadline && *member.deadline <= now)
            overdue.emplace_back(id, Change::Kind::MissedRebalance);
    }
    for (const auto& [id, why] : overdue)
        remove(id, why);
}

std::optional<Milliseconds> ConsumerGroup::nextDeadline() const
{
    Milliseconds next = Milliseconds::max();
    for (const auto& [id, member] : m_members)
        next = std::min({next, member.lastHeard + member.sessionTimeout, member.deadline.value_or(next)});
    return m_members.empty() ? std::nullopt : std::optional(next);
}

State ConsumerGroup::state() const
{
    if (m_members.empty())
        return State::Empty;
    if (m_assignmentEpoch < m_generation)
        return State::Assigning;
    const auto isThere = [this](const auto& it) {
        const Member& member = it.second;
        return member.epoch == m_assignmentEpoch && member.revoking.empty()
               && member.assigned.size() == member.target.size();
    };
    return std::ranges::all_of(m_members, isThere) ? State::Stable : State::Reconciling;
}

GroupDescription ConsumerGroup::describe(Milliseconds now) const
{
    GroupDescription described{.group = {},
                               .state = state(),
                               .generation = m_generation,
                               .protocol = std::string(nameOf(electAssignor())),
                               .type = Type::Consumer,
                               .assignmentEpoch = m_assignmentEpoch};
    for (const auto& [id, member] : m_members) {
        Partitions owned = member.assigned;
        owned.insert(member.revoking.begin(), member.revoking.end());
        described.members.push_back({.memberId = id,
                                     .clientId = member.client.id,
                                     .isOutside = member.client.isOutside,
                                     .topics = member.allTopics(),
                                     .assigned = std::move(owned),
                                     .sessionLeft = member.lastHeard + member.sessionTimeout - now,
                                     .host = member.client.host,
                                     .instanceId = member.instanceId,
                                     .protocol = member.classic ? Type::Classic : Type::Consumer,
                                     .epoch = member.epoch,
                                     .target = member.target,
                                     .revoking = member.revoking,
                                     .pattern = member.patternText});
    }
    return described;
}

void ConsumerGroup::visitMembers(const Visit& visit)
{
    for (auto& [id, member] : m_members)
        visit(id, member, false);
}

void ConsumerGroup::note(Change::Kind kind, const std::string& clientId, Partitions partitions)
{
    m_output.changes.push_back({kind, clientId, false, m_generation, Type::Consumer, std::move(partitions)});
}

void ConsumerGroup::noteIfSettled()
{
    if (m_settledEpoch == m_generation || state() != State::Stable)
        return;
    m_settledEpoch = m_generation;
    note(Change::Kind::Settled);
}

} // namespace minikafka::group
