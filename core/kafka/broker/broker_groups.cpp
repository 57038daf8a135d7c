// The requests that concern groups: their members, and their commits on a whole topic.
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"

namespace minikafka {

void Broker::joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer)
{
    m_groups.join(group, std::move(request), std::move(answer));
}

void Broker::syncGroup(const std::string& group, const group::SyncRequest& request, Answer<group::SyncResponse> answer)
{
    m_pending.flush(); // A new owner is about to ask where to start. The old owner's last commit must be there.
    m_groups.sync(group, request, std::move(answer));
}

void Broker::heartbeat(const std::string& group, const group::MemberIdentity& identity,
                       Answer<group::GroupError> answer)
{
    answer(m_groups.heartbeat(group, identity));
}

void Broker::leaveGroup(const std::string& group, const std::string& memberId, Answer<group::GroupError> answer)
{
    answer(m_groups.leave(group, memberId));
}

Result<WaitId> Broker::awaitRecords(WaitRequest request, std::function<void()> woken)
{
    return m_waiting.add(std::move(request), std::move(woken));
}

void Broker::groupOffsets(const std::string& topic, const std::optional<std::string>& group,
                          Reply<GroupsResponse> reply)
{
    const auto found = m_topics.findPartitions(topic);
    if (!found)
        return reply(fail(found.error()));
    GroupsResponse listed;
    for (const auto& partition : *found) {
        listed.partitions.push_back(partition->partition());
        if (group)
            listed.groups.push_back({*group,
                                     partition->where().partition,
                                     partition->committed(*group),
                                     {},
                                     !partition->checkCommitIsKnown(*group)});
    }
    reply(std::move(listed));
}

void Broker::listGroups(const std::string& topic, Reply<GroupsResponse> reply)
{
    const auto found = m_topics.findPartitions(topic);
    if (!found)
        return reply(fail(found.error()));
    GroupsResponse listed{{}, groupsOn(*found)};
    for (const auto& partition : *found)
        listed.partitions.push_back(partition->partition());
    for (const GroupInfo& it : listed.groups) {
        if (listed.memberships.empty() || listed.memberships.back().group != it.group)
            listed.memberships.push_back(m_groups.describe(it.group));
    }
    reply(std::move(listed));
}

/// In the order of their names, and then of their partitions. One that has members and no commit yet is there too.
std::vector<GroupInfo> Broker::groupsOn(const Partitions& partitions) const
{
    std::vector<GroupInfo> groups;
    for (const auto& partition : partitions) {
        const auto more = partition->groups();
        groups.insert(groups.end(), more.begin(), more.end());
    }
    const auto readers = m_groups.readersOf(partitions.front()->name());
    for (const std::string& reader : readers) {
        if (std::none_of(groups.begin(), groups.end(), [&](const GroupInfo& it) { return it.group == reader; }))
            groups.push_back({reader, 0, std::nullopt, std::nullopt});
    }
    if (partitions.size() > 1 || !readers.empty())
        std::stable_sort(groups.begin(), groups.end(),
                         [](const GroupInfo& a, const GroupInfo& b) { return NaturalOrder()(a.group, b.group); });
    return groups;
}

void Broker::deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply)
{
    m_pending.flush();
    const auto found = m_topics.findPartitions(topic);
    if (!found)
        return reply(fail(found.error()));
    const auto readers = m_groups.readersOf(topic);
    if (std::find(readers.begin(), readers.end(), group) != readers.end())
        return reply(m_groups.checkEmpty(group));
    const bool hasCommits
        = std::any_of(found->begin(), found->end(), [&](const auto& it) { return it->committed().contains(group); });
    if (auto writable = hasCommits ? folder().checkWritable() : Result<void>{}; !writable)
        return reply(writable);

    const auto joint = std::make_shared<JointReply>([=, this, partitions = *found](const Result<void>& forgotten) {
        if (!forgotten)
            return reply(forgotten);
        bool wasKnown = hasCommits;
        for (const auto& partition : partitions)
            wasKnown = partition->forgetFetch(group) || wasKnown;
        if (!wasKnown)
            return reply(fail(ErrorCode::NotFound,
                              concat("Topic ", topic, " has no group \"", shortened(asUtf8(group), 260), "\".")));
        announce({caller.origin, {topic}, group, event::GroupDeleted{}});
        reply({});
    });
    for (const auto& partition : *found) {
        if (partition->committed().contains(group))
            m_pending.storeOffset(partition, group, std::nullopt, [part = joint->part()](const auto& old) {
                part(old ? Result<void>{} : fail(old.error()));
            });
    }
}

void Broker::forgetCommit(Caller caller, const TopicPartition& where, const std::string& group, Reply<void> reply)
{
    const auto topic = findWritable(where, {}, Needs::LogAndCommits);
    if (!topic || !(*topic)->committed().contains(group))
        return reply(topic ? Result<void>{} : fail(topic.error()));
    m_pending.storeOffset(*topic, group, std::nullopt,
                          [=, this, partition = *topic, reply = std::move(reply)](const auto& old) {
                              partition->forgetFetch(group);
                              const auto left = partitionsCommittedBy(group);
                              if (const auto next = left.lower_bound({where.topic});
                                  old && (next == left.end() || next->topic != where.topic))
                                  announce({caller.origin, {where.topic}, group, event::GroupDeleted{}});
                              reply(old ? Result<void>{} : fail(old.error()));
                          });
}

void Broker::deleteWholeGroup(Caller caller, const std::string& group, Reply<void> reply)
{
    if (auto empty = m_groups.checkEmpty(group); !empty)
        return reply(empty);
    m_groups.forget(group);
    std::set<std::string> topics;
    for (const TopicPartition& where : partitionsCommittedBy(group))
        topics.insert(where.topic);
    const auto joint = std::make_shared<JointReply>(std::move(reply));
    for (const std::string& topic : topics)
        deleteGroup(caller, topic, group, joint->part());
}

std::set<std::string> Broker::groupNames() const
{
    std::set<std::string> names = m_groups.names();
    for (const auto& partition : m_topics.allPartitions()) {
        for (const auto& [name, commit] : partition->committed())
            names.insert(name);
    }
    return names;
}

std::set<TopicPartition> Broker::partitionsCommittedBy(const std::string& group) const
{
    std::set<TopicPartition> found;
    for (const auto& partition : m_topics.allPartitions()) {
        if (partition->committed().contains(group))
            found.insert(partition->where());
    }
    return found;
}

/// A group is one thing across the cluster, however many partitions it has commits on.
Result<void> Broker::checkRoomForGroup(const Topic& topic, const std::string& group) const
{
    if (topic.committed().contains(group))
        return {};
    const Partitions all = m_topics.allPartitions();
    std::size_t commits = 0;
    for (const auto& other : all) {
        if (other->committed().contains(group))
            return {};
        commits += other->committed().size();
    }
    if (commits < limits::maxGroups)
        return {};

    std::set<std::string_view> groups;
    for (const auto& other : all) {
        for (const auto& [known, commit] : other->committed())
            groups.insert(known);
    }
    if (groups.size() < limits::maxGroups)
        return {};
    return fail(ErrorCode::LimitReached,
                concat("The limit is ", counted(limits::maxGroups, "group"), ". Delete one first."));
}

} // namespace minikafka
