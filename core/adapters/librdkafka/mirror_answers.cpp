#include "core/adapters/librdkafka/mirror.h"

namespace minikafka::remote {

const TopicInfo* Mirror::find(const std::string& topic) const
{
    const auto found = m_topics.find(topic);
    return found == m_topics.end() ? nullptr : &found->second.info;
}

int Mirror::partitionCount(const std::string& topic) const
{
    const TopicInfo* info = find(topic);
    return info ? static_cast<int>(info->partitions.size()) : 0;
}

Result<TopicPartition> Mirror::resolve(TopicPartition where) const
{
    const int count = partitionCount(where.topic);
    if (count == 0)
        return noSuchTopic(where.topic);
    if (where.partition == anyPartition && count > 1)
        return needsPartition(where.topic, count);
    if (where.partition >= count)
        return fail(ErrorCode::InvalidArgument, where.topic, " has no partition ", where.partition, ". It has ",
                    counted(count, "partition"), ".");
    where.partition = std::max(where.partition, 0);
    return where;
}

std::optional<Offset> Mirror::commitOf(const std::string& group, const TopicPartition& where) const
{
    const auto topic = m_topics.find(where.topic);
    if (topic == m_topics.end() || !topic->second.cursors.contains(group))
        return std::nullopt;
    const auto& cursors = topic->second.cursors.at(group);
    return cursors.contains(where.partition) ? cursors.at(where.partition).committed : std::nullopt;
}

std::vector<GroupInfo> Mirror::groupsOn(const std::string& topic) const
{
    std::map<std::string, std::vector<GroupInfo>, NaturalOrder> byGroup;
    for (const auto& [group, cursors] : m_topics.at(topic).cursors) {
        for (const auto& [partition, cursor] : cursors) {
            if (cursor.committed || cursor.lastFetch)
                byGroup[group].push_back({group, partition, cursor.committed, cursor.lastFetch});
        }
    }
    for (const auto& [group, description] : m_groups) {
        if (!description.members.empty() && std::ranges::count(description.members.front().topics, topic) > 0)
            byGroup.try_emplace(group, std::vector<GroupInfo>{{group, 0, std::nullopt, std::nullopt}});
    }
    std::vector<GroupInfo> groups;
    for (const auto& [group, infos] : byGroup)
        groups.insert(groups.end(), infos.begin(), infos.end());
    return groups;
}

std::string Mirror::whyOffline(const TopicPartition& where) const
{
    const PartitionInfo& log = find(where.topic)->partitions.at(static_cast<std::size_t>(where.partition));
    if (!log.isOffline)
        return {};
    if (!log.assignment->leader)
        return "This partition has no leader: none of its in-sync replicas is running.";
    const auto unreachable = m_unreachable.find(*log.assignment->leader);
    return unreachable != m_unreachable.end()
               ? unreachable->second
               : concat("Broker ", *log.assignment->leader, " has not told its offsets yet.");
}

void Mirror::listTopics(Reply<std::vector<TopicInfo>> reply)
{
    std::vector<TopicInfo> topics = inspect({}).topics;
    std::erase_if(topics, [](const TopicInfo& it) { return it.isInternal; });
    reply(std::move(topics));
}

void Mirror::describeTopic(const std::string& topic, Reply<TopicInfo> reply)
{
    const TopicInfo* info = find(topic);
    reply(info ? Result<TopicInfo>(*info) : noSuchTopic(topic));
}

void Mirror::committed(Caller /*caller*/, const TopicPartition& where, const std::string& group,
                       Reply<CommittedResponse> reply)
{
    const auto resolved = resolve(where);
    if (!resolved)
        return reply(fail(resolved.error()));
    reply(CommittedResponse{find(where.topic)->partitions.at(static_cast<std::size_t>(resolved->partition)),
                            commitOf(group, *resolved)});
}

void Mirror::listGroups(const std::string& topic, Reply<GroupsResponse> reply)
{
    const TopicInfo* info = find(topic);
    if (!info)
        return reply(noSuchTopic(topic));
    GroupsResponse listed{info->partitions, groupsOn(topic)};
    for (const GroupInfo& it : listed.groups) {
        if (listed.memberships.empty() || listed.memberships.back().group != it.group)
            listed.memberships.push_back(describeGroup(it.group));
    }
    reply(std::move(listed));
}

GroupDescription Mirror::describeGroup(const std::string& group) const
{
    const auto found = m_groups.find(group);
    return found != m_groups.end() ? found->second : GroupDescription{.group = group, .generation = unknownGeneration};
}

bool Mirror::hasFreshSettings(const std::string& topic) const
{
    const auto known = m_topics.find(topic);
    return known != m_topics.end() && known->second.settingsAsked > instantNow() - std::chrono::seconds(1);
}

std::optional<std::int64_t> Mirror::maxMessageBytes(const std::string& topic) const
{
    const auto known = m_topics.find(topic);
    if (known == m_topics.end() || !known->second.hasSettings)
        return std::nullopt;
    const TopicSettings& settings = known->second.info.settings;
    return settings.contains("max.message.bytes") ? toInteger(settings.at("max.message.bytes"))
                                                  : limits::maxMessageBytes;
}

BatchRules Mirror::batchRulesOf(const TopicPartition& where) const
{
    const TopicInfo* info = find(where.topic);
    if (!info)
        return {};
    return {maxMessageBytes(where.topic).value_or(INT32_MAX), info->isCompacted()}; // Without a limit, Kafka checks.
}

ClusterSnapshot Mirror::inspect(std::span<const View> views) const
{
    ClusterSnapshot snapshot;
    for (const bool isInternal : {false, true}) {
        for (const auto& [name, topic] : m_topics) {
            if (topic.info.isInternal == isInternal)
                snapshot.topics.push_back(topic.info);
        }
    }
    for (const View& view : views) {
        const TopicInfo* info = find(view.topic);
        snapshot.views.emplace_back();
        if (!info)
            continue;
        TopicSnapshot& seen = snapshot.views.back().emplace();
        seen.info = *info;
        seen.groups = groupsOn(view.topic);
        seen.partition = std::clamp(view.partition, 0, partitionCount(view.topic) - 1);
        seen.offlineReason = whyOffline({view.topic, seen.partition});
    }
    return snapshot;
}

} // namespace minikafka::remote
