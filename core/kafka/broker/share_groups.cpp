#include "core/kafka/broker/share_groups.h"

namespace minikafka {

group::ConsumerHeartbeatResponse ShareGroups::heartbeat(Origin origin, const ShareHeartbeat& request)
{
    using group::GroupError;
    if (const auto valid = checkName(request.group); !valid) {
        const ErrorCode code = valid.error().code;
        return {code == ErrorCode::Conflict       ? GroupError::GroupIdNotFound
                : code == ErrorCode::LimitReached ? GroupError::GroupMaxSizeReached
                                                  : GroupError::InvalidRequest,
                valid.error().message};
    }
    // Kafka answers GROUP_ID_NOT_FOUND here, and the client gives up. But our restart forgets the members, and after
    // this answer they join again.
    if (request.epoch != group::joiningEpoch && !m_groups.contains(request.group))
        return {GroupError::UnknownMemberId, "The group has no such member."};

    share::ShareGroup& group = findOrAdd(request.group);
    const ShareMemberInfo* member = group.find(request.worker.memberId);
    const bool isNew = !member || member->epoch == 0;
    if (member && request.epoch == group::leavingEpoch)
        announce(origin, request.group, *member, News::Left);
    auto response = group.heartbeat(request, m_partitions.now());
    if (member = group.find(request.worker.memberId); member && isNew && member->epoch > 0)
        announce(origin, request.group, *member, News::Joined);
    keepTime(request.worker.client.isOutside);
    return response;
}

Result<std::vector<Acquired>> ShareGroups::acquire(Origin origin, const AcquireRequest& request)
{
    const auto admitted = checkName(request.group).then([&] {
        return findOrAdd(request.group).noteFetch(request, m_partitions.now());
    });
    if (!admitted)
        return fail(admitted.error());
    keepTime(request.worker.client.isOutside);
    return m_partitions.acquire(origin, request);
}

void ShareGroups::releaseAll(Origin origin, const std::string& group, const std::string& memberId,
                             const group::Partitions& partitions)
{
    for (const TopicPartition& where : partitions)
        m_partitions.releaseAll(origin, group, memberId, where);
}

void ShareGroups::dismiss(const std::string& group, const std::string& memberId)
{
    const auto known = describe(group, {});
    for (const SharePartitionInfo& it : known ? known->partitions : std::vector<SharePartitionInfo>())
        m_partitions.releaseAll(Origin::Paced, group, memberId, it.where);
    heartbeat(Origin::Paced, {group, {memberId}, group::leavingEpoch});
}

void ShareGroups::keepTime(bool ofOutsiders, Milliseconds delay)
{
    // A clock that can be paused moves only from one timer to the next, so the countdown of a lock needs these ticks.
    // No lock is shorter than a second, so the next tick is also soon enough for one that is added in the meantime.
    constexpr Milliseconds second{1'000};
    Clock& clock = ofOutsiders ? m_context.clock : m_context.pacedClock;
    if (Timer& timer = ofOutsiders ? m_wallTimer : m_pacedTimer; !timer.isPending())
        timer = clock.routinely(std::clamp(delay, Milliseconds(1), second - (clock.uptime() % second)),
                                [this, ofOutsiders] { tick(ofOutsiders); });
}

void ShareGroups::tick(bool ofOutsiders)
{
    (ofOutsiders ? m_wallTimer : m_pacedTimer) = {};
    bool hasMembers = false;
    for (auto& [name, group] : m_groups) {
        for (const ShareMemberInfo& it : group.removeSilent(m_partitions.now(), configOf(name).sessionTimeout)) {
            if (it.epoch > 0)
                announce(Origin::Paced, name, it, News::SessionExpired);
        }
        hasMembers = hasMembers
                     || group.hasMember([&](const ShareMemberInfo& it) { return it.client.isOutside == ofOutsiders; });
    }
    if (const auto next = m_partitions.expireLocks(ofOutsiders); next || hasMembers)
        keepTime(ofOutsiders, next.value_or(Milliseconds::max()));
}

Result<void> ShareGroups::open(Origin origin, const std::string& group, const std::string& topic)
{
    const auto found = checkName(group).then([&] { return m_logs.find(topic, {}, Needs::Settings); });
    if (!found)
        return fail(found.error());
    if ((*found)->isInternal())
        return refuse("A share group cannot read ", topic, ", which belongs to the broker.");
    if (!entriesOf(group, topic).empty())
        return {};

    ShareSettings settings = settingsOf(group);
    if (!isShareGroup(group))
        settings.insert({{"share.auto.offset.reset", "earliest"}, {"share.isolation.level", "read_committed"}});
    auto opened = m_logs.folder().checkWritable().then([&] { return m_coordinator.storeSettings(group, settings); });
    if (!opened)
        return opened;
    // A partition that is offline now is opened when a worker first asks for it.
    for (int partition = 0; partition < (*found)->partitionCount(); ++partition) {
        if (auto one = m_partitions.open(group, {topic, partition}); one || partition == 0)
            opened = std::move(one);
    }
    if (opened)
        m_context.events({origin, {topic}, group, event::WorkerNews{News::GroupOpened}});
    return opened;
}

Result<void> ShareGroups::configure(Origin origin, const std::string& group, const SettingChanges& changes)
{
    if (auto allowed = checkName(group).then([&] { return m_logs.folder().checkWritable(); }); !allowed)
        return allowed;
    const ShareSettings before = settingsOf(group);
    ShareSettings settings = before;
    for (const auto& [name, value] : changes) {
        if (value)
            settings[name] = *value;
        else
            settings.erase(name);
    }
    auto stored = m_coordinator.storeSettings(group, settings);
    if (stored && settings != before)
        m_context.events({origin, {}, group, event::WorkerNews{News::GroupConfigured, {}, settingsText(changes)}});
    return stored;
}

Result<void> ShareGroups::resetStartOffset(Origin origin, const std::string& group, const TopicPartition& where,
                                           Offset offset)
{
    // Kafka refuses if the group has members. We allow it in the window if all are the app's own.
    const auto counts = [&](const ShareMemberInfo& it) { return it.client.isOutside || isOutside(origin); };
    return checkName(group).then([&] { return checkEmpty(group, counts); }).then([&] {
        return m_partitions.resetStartOffset(origin, group, where, offset);
    });
}

Result<void> ShareGroups::remove(Origin origin, const std::string& group, const std::string& topic)
{
    const auto known = describe(group, topic);
    if (!known || (!topic.empty() && !namesOn(topic).contains(group)))
        return fail(ErrorCode::NotFound, "There is no share group \"", shortened(group, 60), "\"",
                    topic.empty() ? "" : " on ", topic, ".");

    const TopicId id = m_logs.lookUp(topic).id;
    const auto isThere
        = [&](const ShareMemberInfo& it) { return topic.empty() || std::ranges::count(it.topics, topic) > 0; };
    auto removed = checkEmpty(group, isThere).then([&] { return m_logs.folder().checkWritable(); }).then([&] {
        return m_coordinator.removeIf(
            [&](const SharePartitionKey& it) { return it.group == group && (topic.empty() || it.topic == id); });
    });
    if (!removed)
        return removed;

    std::set<std::string> topics;
    for (const SharePartitionInfo& it : known->partitions)
        topics.insert(it.where.topic);
    for (const std::string& name : topics)
        m_context.events({origin, {name}, group, event::GroupDeleted{.isShareGroup = true}});

    // Kafka's tools delete the offsets and the group in two requests.
    const bool isGone = topic.empty()
                        || (origin != Origin::Kafka && !m_coordinator.hasEntries(group)
                            && checkEmpty(group, &ShareMemberInfo::epoch));
    if (isGone)
        return forget(group);
    findOrAdd(group);
    return {};
}

Result<void> ShareGroups::forget(const std::string& group)
{
    m_groups.erase(group);
    return m_coordinator.storeSettings(group, {});
}

void ShareGroups::forgetTopic(const TopicId& id, const std::string& name)
{
    std::set<std::string> readers;
    const auto removed = m_coordinator.removeIf([&](const SharePartitionKey& it) {
        if (it.topic == id)
            readers.insert(it.group);
        return it.topic == id;
    });
    // A group that has no topic left goes too, so that its name is free. But a Kafka client may wait for a new topic.
    for (const std::string& group : readers) {
        if (!m_coordinator.hasEntries(group)
            && checkEmpty(group, [](const ShareMemberInfo& it) { return it.client.isOutside; }))
            std::ignore = forget(group);
    }
    if (!removed)
        m_context.reportProblem({name}, "Its share groups could not be deleted with it. " + removed.error().message);
}

Result<void> ShareGroups::checkName(const std::string& name) const
{
    if (isShareGroup(name))
        return {};
    if (auto valid = name.empty() ? refuse("A share group needs a name.") : checkGroupName(name); !valid)
        return valid;
    if (m_offsets.groupNames().contains(name))
        return fail(ErrorCode::Conflict, "Group ", name,
                    " is not a share group. It is a consumer group, so a share group needs another name.");
    if (names().size() >= limits::maxShareGroups)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(limits::maxShareGroups, "share group"),
                    ". Delete one first.");
    return {};
}

Result<void> ShareGroups::checkEmpty(const std::string& name,
                                     const std::function<bool(const ShareMemberInfo&)>& counts) const
{
    const auto group = m_groups.find(name);
    if (group == m_groups.end()
        || !group->second.hasMember([&](const ShareMemberInfo& it) { return it.epoch > 0 && counts(it); }))
        return {};
    return fail(ErrorCode::Conflict, "Group ", name, " still has workers (NON_EMPTY_GROUP). Stop them first.");
}

std::set<std::string> ShareGroups::names() const
{
    std::set<std::string> all;
    for (const auto& [name, group] : m_groups)
        all.insert(name);
    for (const auto& [name, count] : m_coordinator.entryCounts())
        all.insert(name);
    return all;
}

std::vector<const ShareGroups::Entry*> ShareGroups::entriesOf(const std::string& group, const std::string& topic) const
{
    const auto& all = m_coordinator.entries();
    std::vector<const Entry*> found;
    if (topic.empty()) {
        for (const Entry& it : all) {
            if (it.first.group == group)
                found.push_back(&it);
        }
        return found;
    }
    const auto known = m_logs.lookUp(topic);
    for (SharePartitionKey key{known.id, 0, group}; key.partition < known.partitions; ++key.partition) {
        if (const auto it = all.find(key); it != all.end())
            found.push_back(&*it);
    }
    return found;
}

std::set<std::string> ShareGroups::namesOn(const std::string& topic) const
{
    const auto& all = m_coordinator.entries();
    if (all.empty())
        return {};
    const TopicId id = m_logs.lookUp(topic).id;
    std::set<std::string> found;
    for (auto it = all.lower_bound({id, 0}); it != all.end() && it->first.topic == id; ++it)
        found.insert(it->first.group);
    return found;
}

std::optional<ShareGroupInfo> ShareGroups::describe(const std::string& group, const std::string& topic) const
{
    if (!isShareGroup(group))
        return std::nullopt;
    ShareGroupInfo info{group, 1, configOf(group)};
    if (const auto known = m_groups.find(group); known != m_groups.end()) {
        info.epoch = known->second.epoch();
        info.members = known->second.describe(m_partitions.now());
        std::erase_if(info.members, [&](const ShareMemberInfo& it) {
            return !topic.empty() && std::ranges::count(it.topics, topic) == 0;
        });
    }
    for (const auto* entry : entriesOf(group, topic)) {
        if (auto partition = m_partitions.describe(entry->first, entry->second))
            info.partitions.push_back(std::move(*partition));
    }
    std::ranges::sort(info.partitions, {}, &SharePartitionInfo::where);
    return info;
}

const ShareMemberInfo* ShareGroups::findMember(const std::string& group, const std::string& memberId) const
{
    const auto found = m_groups.find(group);
    return found == m_groups.end() ? nullptr : found->second.find(memberId);
}

std::vector<std::pair<std::string, std::string>> ShareGroups::membersOf(int user) const
{
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& [name, group] : m_groups) {
        for (const ShareMemberInfo& it : group.describe({})) {
            if (it.client.user == user)
                found.emplace_back(name, it.memberId);
        }
    }
    return found;
}

void ShareGroups::announce(Origin origin, const std::string& group, const ShareMemberInfo& member, News kind) const
{
    m_context.events({origin,
                      {member.topics.empty() ? "" : member.topics.front()},
                      group,
                      event::WorkerNews{kind, member.client.id, durationText(configOf(group).sessionTimeout.count())}});
}

} // namespace minikafka
