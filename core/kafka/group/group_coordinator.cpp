#include "core/kafka/group/group_coordinator.h"

#include "core/kafka/group/classic_group.h"
#include "core/kafka/group/consumer_group.h"

namespace minikafka {

using group::GroupError;

GroupCoordinator::Entry* GroupCoordinator::findOrAdd(const std::string& name)
{
    if (Entry* entry = find(name))
        return entry;
    if (m_groups.size() >= limits::maxGroups)
        std::erase_if(m_groups, [](const auto& it) { return !it.second.timer.isPending(); });
    if (m_groups.size() >= limits::maxGroups)
        return nullptr;
    return &m_groups.emplace(name, Entry{std::make_unique<group::ClassicGroup>(m_rules, newId())}).first->second;
}

void GroupCoordinator::convert(const std::string& name, Entry& entry, group::Type type)
{
    auto members = entry.group->moveOut(m_clock.uptime());
    collect(name, entry);
    const int generation = entry.group->generation();
    if (type == group::Type::Consumer) {
        auto converted = std::make_unique<group::ConsumerGroup>(m_rules, newId(), m_topics, generation);
        converted->moveIn(std::move(members));
        entry.group = std::move(converted);
    } else {
        auto converted = std::make_unique<group::ClassicGroup>(m_rules, newId(), generation);
        converted->moveIn(std::move(members), m_clock.uptime());
        entry.group = std::move(converted);
    }
}

void GroupCoordinator::join(const std::string& name, group::JoinRequest request, Answer<group::JoinResponse> answer)
{
    if (name.empty() || !checkGroupName(name))
        return answer({GroupError::InvalidGroupId});
    Entry* entry = findOrAdd(name);
    if (!entry)
        return answer({GroupError::GroupMaxSizeReached});

    const bool wasEmpty = entry->group->isEmpty();
    if (wasEmpty && entry->group->type() != group::Type::Classic)
        convert(name, *entry, group::Type::Classic);
    if (wasEmpty)
        entry->topics.clear();
    for (std::string& topic : group::subscriptionOf(request).topics)
        entry->topics.insert(std::move(topic));

    const std::string protocolType = request.protocolType;
    noteContact(*entry, request.memberId);
    entry->group->join(std::move(request), m_clock.uptime(), std::move(answer));
    if (wasEmpty && !entry->group->isEmpty())
        entry->protocolType = protocolType;
    deliver(name, *entry);
}

group::ConsumerHeartbeatResponse GroupCoordinator::heartbeat(const std::string& name,
                                                             const group::ConsumerHeartbeat& request)
{
    if (const auto valid = checkGroupName(name); name.empty() || !valid)
        return {GroupError::InvalidRequest, valid ? "A group needs a name." : valid.error().message};
    const bool joins = request.identity.generation == group::joiningEpoch;
    Entry* entry = joins ? findOrAdd(name) : find(name);
    if (joins && !entry)
        return {GroupError::GroupMaxSizeReached, concat("The limit is ", counted(limits::maxGroups, "group"), ".")};

    // Kafka answers GROUP_ID_NOT_FOUND here, and the client gives up. But our restart forgets the members, and after
    // this answer they join again.
    if (!joins && (!entry || entry->group->type() != group::Type::Consumer))
        return {GroupError::UnknownMemberId, "The group has no such member."};
    if (entry->group->type() != group::Type::Consumer) {
        if (!entry->group->isEmpty() && entry->protocolType != "consumer")
            return {GroupError::GroupIdNotFound, concat("The members of ", name, " are not consumers.")};
        convert(name, *entry, group::Type::Consumer);
    }

    if (entry->group->isEmpty() && joins)
        entry->topics.clear();
    if (request.topics)
        entry->topics.insert(request.topics->begin(), request.topics->end());
    auto response = static_cast<group::ConsumerGroup&>(*entry->group).heartbeat(request, m_clock.uptime());
    if (!entry->group->isEmpty())
        entry->protocolType = "consumer";
    noteContact(*entry, response.identity.memberId);
    deliver(name, *entry);
    return response;
}

void GroupCoordinator::sync(const std::string& name, const group::SyncRequest& request,
                            Answer<group::SyncResponse> answer)
{
    Entry* entry = find(name);
    if (!entry)
        return answer({GroupError::UnknownMemberId});
    noteContact(*entry, request.identity.memberId);
    entry->group->sync(request, m_clock.uptime(), std::move(answer));
    deliver(name, *entry);
}

GroupError GroupCoordinator::heartbeat(const std::string& name, const group::MemberIdentity& identity)
{
    Entry* entry = find(name);
    if (entry)
        noteContact(*entry, identity.memberId);
    return entry ? entry->group->heartbeat(identity, m_clock.uptime()) : GroupError::UnknownMemberId;
}

GroupError GroupCoordinator::leave(const std::string& name, const group::MemberIdentity& identity)
{
    Entry* entry = find(name);
    if (!entry)
        return GroupError::UnknownMemberId;
    const GroupError error = entry->group->leave(identity, m_clock.uptime());
    deliver(name, *entry);
    return error;
}

GroupError GroupCoordinator::errorOfCommit(const std::string& name, const group::MemberIdentity& identity,
                                           const TopicPartition& where, bool isTransactional)
{
    Entry* entry = find(name);
    if (!entry)
        return identity.generation < 0 ? GroupError::None : GroupError::GroupIdNotFound;
    // An older transactional producer does not say which member it works for. Only its epoch fences it.
    if (isTransactional && identity.generation < 0 && identity.memberId.empty())
        return GroupError::None;
    if (entry->group->type() == group::Type::Classic) // There a commit counts as a heartbeat.
        noteContact(*entry, identity.memberId);
    const GroupError error = entry->group->checkCommit(identity, where, m_clock.uptime());
    // A new owner waits for the commits of open transactions, so these need not wait for the rebalance.
    return isTransactional && error == GroupError::RebalanceInProgress ? GroupError::None : error;
}

GroupError GroupCoordinator::errorOfOffsetFetch(const std::string& name, const group::MemberIdentity& identity) const
{
    const auto found = m_groups.find(name);
    if (found == m_groups.end() || found->second.group->type() != group::Type::Consumer
        || (identity.memberId.empty() && identity.generation < 0))
        return GroupError::None;
    return static_cast<const group::ConsumerGroup&>(*found->second.group).checkEpoch(identity);
}

Result<void> GroupCoordinator::checkCommit(const CommitRequest& request)
{
    const Entry* entry = find(request.group);
    GroupError error = errorOfCommit(request.group, request.identity, request.where, request.transaction.has_value());
    error = error == GroupError::GroupIdNotFound ? GroupError::UnknownMemberId : error;
    if (error == GroupError::None)
        return {};
    if (request.identity.generation >= 0 && error == GroupError::RebalanceInProgress)
        return fail(ErrorCode::Unavailable, nameOf(error),
                    ": the partitions are being handed out. Commit when that is over.");
    if (request.identity.generation >= 0)
        return fail(ErrorCode::Conflict, nameOf(error),
                    entry && entry->group->type() == group::Type::Consumer ? ": epoch " : ": generation ",
                    request.identity.generation, " is over, and the partition may have another owner.");

    // Kafka refuses if the group has members. We allow a reset if all are the app's own: they restart from the commit.
    const GroupDescription group = describe(request.group);
    const auto outsider
        = std::ranges::find_if(group.members, [&](auto& it) { return it.isOutside || !request.isReset; });
    if (outsider == group.members.end())
        return {};
    return fail(ErrorCode::Conflict, "Offsets can be reset only while a group is inactive, but ", request.group, " is ",
                nameOf(group.state), " and has the member ", outsider->clientId, " (", nameOf(error),
                "). Commit as that member, or let it leave first.");
}

Result<void> GroupCoordinator::checkEmpty(const std::string& name) const
{
    const auto count = std::ssize(describe(name).members);
    if (count == 0)
        return {};
    return fail(ErrorCode::Conflict, "Group ", name, " still has ", counted(count, "member"),
                " (NON_EMPTY_GROUP). Stop them first.");
}

void GroupCoordinator::noteContact(Entry& entry, const std::string& memberId) const
{
    if (const auto* member = entry.group->findMember(memberId); member && !member->client.host.empty())
        entry.heardAt[memberId] = m_wall.uptime();
}

void GroupCoordinator::tick(const std::string& name, Entry& entry)
{
    entry.timer = {};

    // A real client does not know that the window's clock runs faster, or has jumped ahead.
    std::erase_if(entry.heardAt, [&](const auto& it) { return !entry.group->findMember(it.first); });
    entry.group->visitMembers([&](const std::string& id, group::MemberBase& member, bool isWaiting) {
        if (isWaiting || !entry.heardAt.contains(id))
            noteContact(entry, id);
        if (entry.heardAt.contains(id))
            member.lastHeard = m_clock.uptime() - (m_wall.uptime() - entry.heardAt.at(id));
    });
    entry.group->tick(m_clock.uptime());
    deliver(name, entry);
}

void GroupCoordinator::deliver(const std::string& name, Entry& entry)
{
    constexpr Milliseconds second{1'000};
    if (entry.group->type() == group::Type::Consumer
        && static_cast<group::ConsumerGroup&>(*entry.group).hasOnlyClassicMembers())
        convert(name, entry, group::Type::Classic);
    // The timer fires at least once a second, because a clock that can be paused moves only from one timer to the next.
    // One second is also soon enough for any deadline that is added in the meantime.
    if (const auto next = entry.timer.isPending() ? std::nullopt : entry.group->nextDeadline()) {
        const Milliseconds delay
            = std::clamp(*next - m_clock.uptime(), Milliseconds(1), second - (m_clock.uptime() % second));
        entry.timer = m_clock.routinely(delay, [this, name, &entry] { tick(name, entry); });
    }

    collect(name, entry);

    // A member may send its next request from inside its callback. The answer to that is queued, as on a network.
    if (std::exchange(m_isDelivering, true))
        return;
    while (!m_deliveries.empty()) {
        const auto next = std::move(m_deliveries.front());
        m_deliveries.pop_front();
        next();
    }
    m_isDelivering = false;
}

void GroupCoordinator::collect(const std::string& name, Entry& entry)
{
    group::Output output = entry.group->takeOutput();
    for (const group::Change& change : output.changes)
        announce(name, entry, change);
    for (auto& [answer, response] : output.joins)
        m_deliveries.emplace_back(std::bind_front(std::move(answer), std::move(response)));
    for (auto& [answer, response] : output.syncs)
        m_deliveries.emplace_back(std::bind_front(std::move(answer), std::move(response)));
}

void GroupCoordinator::announce(const std::string& name, Entry& entry, const group::Change& change)
{
    using Kind = group::Change::Kind;
    event::Rebalanced news{change};
    const bool hasNewShares = change.kind == Kind::Settled || change.kind == Kind::TargetAssigned;
    if (hasNewShares || change.kind == Kind::GenerationBegan)
        news.group = std::make_shared<const GroupDescription>(describe(name));
    if (hasNewShares) {
        entry.topics.clear();
        for (const MemberDescription& member : news.group->members)
            entry.topics.insert(member.topics.begin(), member.topics.end());
    }
    m_events({Origin::Paced, {entry.topics.empty() ? "" : *entry.topics.begin()}, name, std::move(news)});
}

GroupDescription GroupCoordinator::describe(const std::string& name) const
{
    const auto found = m_groups.find(name);
    if (found == m_groups.end())
        return {name};
    GroupDescription described = found->second.group->describe(m_clock.uptime());
    described.group = name;
    described.protocolType = found->second.protocolType;
    std::ranges::stable_sort(described.members, NaturalOrder(), &MemberDescription::clientId);
    return described;
}

const group::ClientInfo* GroupCoordinator::clientOf(const std::string& name,
                                                    const group::MemberIdentity& identity) const
{
    const auto found = m_groups.find(name);
    if (found == m_groups.end())
        return nullptr;
    const group::Group& group = *found->second.group;
    const auto* member = group.findMember(identity.memberId);
    member = member ? member : group.findMember(group.memberIdOf(identity.instanceId));
    return member ? &member->client : nullptr;
}

std::vector<std::pair<std::string, std::string>> GroupCoordinator::membersOf(int user) const
{
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& entry : m_groups) {
        entry.second.group->visitMembers(
            [&](const std::string& id, const group::MemberBase& member, bool /*isWaiting*/) {
                if (member.client.user == user)
                    found.emplace_back(entry.first, id);
            });
    }
    return found;
}

std::set<std::string> GroupCoordinator::names() const
{
    std::set<std::string> names;
    for (const auto& [name, entry] : m_groups) {
        if (!entry.protocolType.empty())
            names.insert(name);
    }
    return names;
}

std::optional<std::string> GroupCoordinator::groupOf(const std::string& clientId, const TopicPartition& where) const
{
    std::set<std::string> owners;
    std::set<std::string> subscribers;
    for (const auto& entry : m_groups) {
        group::Group& group = *entry.second.group;
        group.visitMembers([&](const std::string& id, const group::MemberBase& member, bool /*isWaiting*/) {
            if (member.client.id == clientId && !member.client.host.empty()
                && entry.second.topics.contains(where.topic))
                (group.owns(id, where) ? owners : subscribers).insert(entry.first);
        });
    }
    // A fetch that waited can be answered after a rebalance has taken the partition from its member.
    const std::set<std::string>& groups = owners.empty() ? subscribers : owners;
    return groups.size() == 1 ? std::optional(*groups.begin()) : std::nullopt;
}

std::vector<std::string> GroupCoordinator::subscribersOf(const std::string& topic) const
{
    std::vector<std::string> names;
    for (const auto& [name, entry] : m_groups) {
        if (!entry.group->isEmpty() && entry.topics.contains(topic))
            names.push_back(name);
    }
    return names;
}

std::map<std::string, std::vector<std::string>> GroupCoordinator::subscribersByTopic() const
{
    std::map<std::string, std::vector<std::string>> names;
    for (const auto& [name, entry] : m_groups) {
        if (entry.group->isEmpty())
            continue;
        for (const std::string& topic : entry.topics)
            names[topic].push_back(name);
    }
    return names;
}

} // namespace minikafka
