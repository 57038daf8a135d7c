#include "core/kafka/share/share_group.h"

namespace minikafka::share {

using group::GroupError;

group::ConsumerHeartbeatResponse ShareGroup::heartbeat(const ShareHeartbeat& request, Now now)
{
    const std::string& id = request.worker.memberId;
    const bool joins = request.epoch == group::joiningEpoch;
    auto member = placeOf(id);
    if (!joins && (member == m_members.end() || (member->epoch == 0 && request.epoch != group::leavingEpoch)))
        return {GroupError::UnknownMemberId, "The group has no such member."};
    if (request.epoch == group::leavingEpoch) {
        m_epoch += member->epoch > 0 ? 1 : 0;
        m_members.erase(member);
        return {.identity = {id, group::leavingEpoch}};
    }
    if (!joins && request.epoch != member->epoch && request.epoch != member->previousEpoch)
        return {GroupError::FencedMemberEpoch,
                concat("The member's epoch is ", member->epoch, ". It must join again.")};
    if (member == m_members.end()) {
        if (const auto room = checkRoom(); !room)
            return {GroupError::GroupMaxSizeReached, room.error().message};
        member = m_members.insert(member, Member{{request.worker}});
    }

    member->lastHeard = now.of(*member);
    if (member->epoch == 0 || (request.topics && *request.topics != member->topics))
        ++m_epoch;
    member->topics = request.topics.value_or(member->topics);

    // A topic may have been created, or may have grown. Then the member's share changes although the group did not.
    const group::Partitions before = std::exchange(member->assigned, assignmentOf(*member));
    if (member->assigned != before && member->epoch == m_epoch)
        ++m_epoch;
    if (member->epoch != m_epoch)
        member->previousEpoch = std::exchange(member->epoch, m_epoch);

    // If the member is an epoch behind, our last answer may have been lost.
    const bool mustBeTold = request.topics || request.epoch != member->epoch;
    return {.identity = {id, member->epoch}, .assignment = mustBeTold ? std::optional(member->assigned) : std::nullopt};
}

/// As in Kafka's `simple` assignor, each partition gets the same number of workers, and each worker gets a partition.
group::Partitions ShareGroup::assignmentOf(const Member& member) const
{
    group::Partitions assigned;
    for (const std::string& topic : member.topics) {
        int workers = 0;
        int place = 0;
        for (const Member& other : m_members) {
            if (&other == &member)
                place = workers++;
            else if (other.epoch > 0 && std::ranges::count(other.topics, topic) > 0)
                ++workers;
        }
        const int partitions = m_topics.lookUp(topic).partitions;
        const int workersEach = (workers + partitions - 1) / std::max(partitions, 1);
        for (int seat = place; seat < partitions * workersEach; seat += workers)
            assigned.insert({topic, seat / workersEach});
    }
    return assigned;
}

Result<void> ShareGroup::noteFetch(const AcquireRequest& request, Now now)
{
    auto member = placeOf(request.worker.memberId);
    if (member == m_members.end()) {
        if (auto room = checkRoom(); !room)
            return room;
        member = m_members.insert(member, Member{{request.worker}});
    }
    if (member->epoch > 0)
        return {};
    member->lastHeard = now.of(*member);
    for (const TopicPartition& where : request.partitions) {
        if (m_topics.lookUp(where.topic).partitions > 0 && std::ranges::count(member->topics, where.topic) == 0)
            member->topics.push_back(where.topic);
    }
    return {};
}

std::vector<ShareMemberInfo> ShareGroup::removeSilent(Now now, Milliseconds timeout)
{
    std::vector<ShareMemberInfo> removed;
    std::erase_if(m_members, [&](const Member& it) {
        if (now.of(it) - it.lastHeard < timeout)
            return false;
        m_epoch += it.epoch > 0 ? 1 : 0;
        removed.push_back(static_cast<const ShareMemberInfo&>(it));
        return true;
    });
    return removed;
}

const ShareMemberInfo* ShareGroup::find(const std::string& memberId) const
{
    const auto found = std::ranges::find(m_members, memberId, &Member::memberId);
    return found == m_members.end() ? nullptr : &*found;
}

std::vector<ShareMemberInfo> ShareGroup::describe(Now now) const
{
    std::vector<ShareMemberInfo> members;
    members.reserve(m_members.size());
    for (const Member& it : m_members)
        members.emplace_back(static_cast<const ShareMemberInfo&>(it)).silentFor = now.of(it) - it.lastHeard;
    return members;
}

Result<void> ShareGroup::checkRoom() const
{
    if (m_members.size() < limits::maxShareMembers)
        return {};
    return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxShareMembers, "worker"),
                " in a share group.");
}

} // namespace minikafka::share
