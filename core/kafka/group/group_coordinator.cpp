#include "core/kafka/group/group_coordinator.h"

namespace minikafka {
namespace {

using group::GroupError;

std::vector<std::string> topicsOf(const group::JoinRequest& request)
{
    const auto subscription = request.protocolType == "consumer" && !request.protocols.empty()
                                  ? group::decodeSubscription(request.protocols.front().metadata)
                                  : std::nullopt;
    return subscription ? subscription->topics : std::vector<std::string>{};
}

} // namespace

void GroupCoordinator::join(const std::string& name, group::JoinRequest request, Answer<group::JoinResponse> answer)
{
    if (name.empty() || !checkGroupName(name))
        return answer({GroupError::InvalidGroupId});
    if (!find(name) && m_groups.size() >= limits::maxGroups)
        std::erase_if(m_groups, [](const auto& it) { return !it.second.timer.isPending(); });
    if (!find(name) && m_groups.size() >= limits::maxGroups)
        return answer({GroupError::GroupMaxSizeReached});

    const auto newId = [this](const std::string& client) { return concat(client, "-", hexadecimal(++m_lastId)); };
    Entry& entry = m_groups.try_emplace(name, Entry{{m_rules, newId}}).first->second;
    if (entry.coordinator.members().empty())
        entry.topics.clear();
    for (std::string& topic : topicsOf(request))
        entry.topics.insert(std::move(topic));
    noteContact(entry, request.memberId);
    entry.coordinator.join(std::move(request), m_clock.uptime(), std::move(answer));
    deliver(name, entry);
}

void GroupCoordinator::sync(const std::string& name, const group::SyncRequest& request,
                            Answer<group::SyncResponse> answer)
{
    Entry* entry = find(name);
    if (!entry)
        return answer({GroupError::UnknownMemberId});
    noteContact(*entry, request.identity.memberId);
    entry->coordinator.sync(request, m_clock.uptime(), std::move(answer));
    deliver(name, *entry);
}

GroupError GroupCoordinator::heartbeat(const std::string& name, const group::MemberIdentity& identity)
{
    Entry* entry = find(name);
    if (entry)
        noteContact(*entry, identity.memberId);
    return entry ? entry->coordinator.heartbeat(identity, m_clock.uptime()) : GroupError::UnknownMemberId;
}

GroupError GroupCoordinator::leave(const std::string& name, const std::string& memberId)
{
    Entry* entry = find(name);
    if (!entry)
        return GroupError::UnknownMemberId;
    const GroupError error = entry->coordinator.leave(memberId, m_clock.uptime());
    deliver(name, *entry);
    return error;
}

GroupError GroupCoordinator::errorOfCommit(const std::string& name, const group::MemberIdentity& identity)
{
    Entry* entry = find(name);
    if (!entry)
        return identity.generation < 0 ? GroupError::None : GroupError::IllegalGeneration;
    noteContact(*entry, identity.memberId);
    return entry->coordinator.checkCommit(identity, m_clock.uptime());
}

Result<void> GroupCoordinator::checkCommit(const CommitRequest& request)
{
    Entry* entry = find(request.group);
    if (!entry && request.identity.generation < 0)
        return {};
    const GroupError error
        = entry ? entry->coordinator.checkCommit(request.identity, m_clock.uptime()) : GroupError::UnknownMemberId;
    if (error == GroupError::None)
        return {};
    if (request.identity.generation >= 0 && error == GroupError::RebalanceInProgress)
        return fail(ErrorCode::Unavailable, nameOf(error),
                    ": the partitions are being handed out. Commit when that is over.");
    if (request.identity.generation >= 0)
        return fail(ErrorCode::Conflict, nameOf(error), ": generation ", request.identity.generation,
                    " is over, and the partition may have another owner.");

    // Kafka refuses if the group has members. We allow a reset if all are the app's own: they restart from the commit.
    const auto& members = entry->coordinator.members();
    const auto outsider
        = std::ranges::find_if(members, [&](auto& it) { return it.second.asked.isOutside || !request.isReset; });
    if (outsider == members.end())
        return {};
    return fail(ErrorCode::Conflict, "Offsets can be reset only while a group is inactive, but ", request.group, " is ",
                nameOf(entry->coordinator.state()), " and has the member ", outsider->second.asked.clientId, " (",
                nameOf(error), "). Commit as that member, or let it leave first.");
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
    const auto& members = entry.coordinator.members();
    if (const auto member = members.find(memberId); member != members.end() && !member->second.asked.host.empty())
        entry.heardAt[memberId] = m_wall.uptime();
}

void GroupCoordinator::tick(const std::string& name, Entry& entry)
{
    entry.timer = {};
    // A real client does not know that the window's clock runs faster, or has jumped ahead.
    const auto& members = entry.coordinator.members();
    std::erase_if(entry.heardAt, [&](const auto& it) { return !members.contains(it.first); });
    for (const auto& [id, member] : members) {
        if (!member.sessionEnd() || !entry.heardAt.contains(id))
            noteContact(entry, id);
        if (entry.heardAt.contains(id))
            entry.coordinator.setLastHeard(id, m_clock.uptime() - (m_wall.uptime() - entry.heardAt.at(id)));
    }
    entry.coordinator.tick(m_clock.uptime());
    deliver(name, entry);
}

void GroupCoordinator::deliver(const std::string& name, Entry& entry)
{
    constexpr Milliseconds second{1'000};
    // The timer fires at least once a second, because a clock that can be paused moves only from one timer to the next.
    // One second is also soon enough for any deadline that is added in the meantime.
    if (const auto next = entry.timer.isPending() ? std::nullopt : entry.coordinator.nextDeadline()) {
        const Milliseconds delay
            = std::clamp(*next - m_clock.uptime(), Milliseconds(1), second - (m_clock.uptime() % second));
        entry.timer = m_clock.routinely(delay, [this, name, &entry] { tick(name, entry); });
    }

    if (const auto& members = entry.coordinator.members(); !members.empty())
        entry.protocolType = members.begin()->second.asked.protocolType;

    group::Output output = entry.coordinator.takeOutput();
    for (const group::Change& change : output.changes)
        announce(name, entry, change);
    for (auto& [answer, response] : output.joins)
        m_deliveries.emplace_back(std::bind_front(std::move(answer), std::move(response)));
    for (auto& [answer, response] : output.syncs)
        m_deliveries.emplace_back(std::bind_front(std::move(answer), std::move(response)));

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

void GroupCoordinator::announce(const std::string& name, Entry& entry, const group::Change& change)
{
    event::Rebalanced news{change};
    if (change.kind == group::Change::Kind::GenerationBegan || change.kind == group::Change::Kind::Settled)
        news.group = std::make_shared<const GroupDescription>(describe(name));
    if (change.kind == group::Change::Kind::Settled) {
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
    const group::Coordinator& it = found->second.coordinator;
    GroupDescription described{name, it.state(), it.generation(), it.protocol(), {}, found->second.protocolType};
    for (const auto& [id, member] : it.members()) {
        const auto end = member.sessionEnd();
        const group::JoinRequest& asked = member.asked;
        const group::Protocol* offered = member.findProtocol(it.protocol());
        described.members.push_back({id, asked.clientId, asked.isOutside, id == it.leader(), !end, topicsOf(asked),
                                     group::decodeAssignment(member.assignment).value_or(group::Partitions{}),
                                     end ? *end - m_clock.uptime() : asked.sessionTimeout, asked.host,
                                     offered ? offered->metadata : "", member.assignment});
    }
    std::ranges::stable_sort(described.members, NaturalOrder(), &MemberDescription::clientId);
    return described;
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

std::optional<std::string> GroupCoordinator::ownerNamed(const std::string& clientId, const TopicPartition& where) const
{
    std::set<std::string> owners;
    for (const auto& [name, entry] : m_groups) {
        for (const auto& [id, member] : entry.coordinator.members()) {
            if (member.asked.clientId == clientId && !member.asked.host.empty()
                && group::decodeAssignment(member.assignment).value_or(group::Partitions{}).contains(where))
                owners.insert(name);
        }
    }
    return owners.size() == 1 ? std::optional(*owners.begin()) : std::nullopt;
}

std::vector<std::string> GroupCoordinator::subscribersOf(const std::string& topic) const
{
    std::vector<std::string> names;
    for (const auto& [name, entry] : m_groups) {
        if (!entry.coordinator.members().empty() && entry.topics.contains(topic))
            names.push_back(name);
    }
    return names;
}

std::map<std::string, std::vector<std::string>> GroupCoordinator::subscribersByTopic() const
{
    std::map<std::string, std::vector<std::string>> names;
    for (const auto& [name, entry] : m_groups) {
        if (entry.coordinator.members().empty())
            continue;
        for (const std::string& topic : entry.topics)
            names[topic].push_back(name);
    }
    return names;
}

} // namespace minikafka
