// Updates the mirror from the cluster's responses. mirror_answers.cpp has the functions that read the mirror.
#include "core/adapters/librdkafka/mirror.h"

namespace minikafka::remote {
namespace {

/// For this long after a topic is created or deleted, a broker may still send the old metadata.
constexpr Milliseconds metadataDelay{1'500};

void place(std::vector<PartitionInfo>& partitions, const std::vector<PartitionAssignment>& assignments)
{
    partitions.resize(std::max(partitions.size(), assignments.size())); // A topic never loses partitions.
    for (std::size_t number = 0; number < assignments.size(); ++number) {
        PartitionInfo& it = partitions[number];
        it.partition = static_cast<int>(number);
        if (!it.assignment || *it.assignment != assignments[number])
            it.assignment = std::make_shared<const PartitionAssignment>(assignments[number]);
    }
}

} // namespace

void Mirror::take(const Survey& survey)
{
    m_unreachable = survey.unreachable;
    std::erase_if(m_deleted, [&](const auto& it) { return survey.began > it.second + metadataDelay; });
    for (const auto& [name, assignments] : survey.layout.topics) {
        if (m_deleted.contains(name) && !m_changing.contains(name))
            continue;
        m_deleted.erase(name);
        const bool isInternal
            = name == "__consumer_offsets" || name == "__transaction_state" || name == "__share_group_state";
        constexpr Milliseconds kafkasRetention = std::chrono::days(7);
        const TopicInfo blank{.name = name,
                              .format = "kafka",
                              .isInternal = isInternal,
                              .countsOffsets = true,
                              .needsTimestamps = true,
                              .defaultRetentionMs = kafkasRetention.count()};
        const auto [entry, isNew] = m_topics.try_emplace(name, Topic{blank, {}});
        entry->second.seen = instantNow();
        place(entry->second.info.partitions, assignments);
        entry->second.endsAsked.resize(entry->second.info.partitions.size());
        if (isNew && m_hasTopics && !isInternal && !m_changing.contains(name))
            m_events({Origin::Kafka, {name}, {}, event::TopicCreated{}});
    }
    m_hasTopics = true;

    for (auto next = m_topics.begin(); next != m_topics.end();) {
        const auto& [name, topic] = *next++;
        if (survey.layout.topics.contains(name) || survey.began < topic.seen + metadataDelay
            || m_changing.contains(name))
            continue;
        const Event gone{Origin::Kafka, {name}, {}, event::TopicDeleted{true}};
        forgetTopic(gone.where.topic);
        m_deleted.erase(gone.where.topic);
        m_events(gone);
    }
    for (const auto& [name, settings] : survey.settings)
        noteSettings(name, settings);
    for (const auto& [where, ends] : survey.ends)
        noteEnds(where, ends, survey.began);
    for (auto& [name, topic] : m_topics)
        markOffline(topic);
    chart();
}

/// A partition is shown as offline if we cannot ask its leader. Otherwise we would show old offsets, or 0 for unknown.
void Mirror::markOffline(Topic& topic) const
{
    for (PartitionInfo& it : topic.info.partitions) {
        it.isOffline = !it.assignment->leader || m_unreachable.contains(*it.assignment->leader)
                       || !topic.endsAsked[static_cast<std::size_t>(it.partition)];
    }
    const auto hasLeader = [](const PartitionInfo& it) { return it.assignment->leader.has_value(); };
    topic.info.offlineReason.reset();
    if (std::ranges::none_of(topic.info.partitions, hasLeader))
        topic.info.offlineReason = topic.info.name + " is offline: none of its partitions has a leader.";
}

void Mirror::noteEnds(const TopicPartition& where, OffsetRange ends, Instant asked)
{
    if (where.partition >= partitionCount(where.topic))
        return;
    Topic& topic = m_topics.at(where.topic);
    PartitionInfo& log = topic.info.partitions[static_cast<std::size_t>(where.partition)];
    std::optional<Instant>& before = topic.endsAsked[static_cast<std::size_t>(where.partition)];
    if (before > asked || (before && m_writing.contains(where)))
        return;

    const OffsetRange added{log.highWatermark, ends.end};
    const bool isNews = before > m_watchedSince && where.topic == m_watched && !added.isEmpty();
    m_incarnation += ends.end < log.highWatermark ? 1 : 0; // The topic was recreated, or the log was truncated.
    log.isOffline = log.isOffline && before;
    before = asked;
    log.logStartOffset = ends.first;
    log.highWatermark = log.logEndOffset = ends.end;
    log.recordCount = ends.size();
    if (isNews)
        m_events({Origin::Kafka, where, {}, event::Appended{added, 0, {}}});
}

void Mirror::noteSettings(const std::string& topic, const Result<TopicSettings>& settings)
{
    const auto known = m_topics.find(topic);
    if (known == m_topics.end())
        return;
    known->second.settingsAsked = instantNow();
    if (settings) {
        known->second.info.settings = *settings;
        known->second.hasSettings = true;
    }
}

void Mirror::endWrite(const TopicPartition& where, OffsetRange written)
{
    const int others = --m_writing[where];
    m_writing.erase(where);
    if (!written.isEmpty() && where.partition < partitionCount(where.topic)) {
        PartitionInfo& log = m_topics.at(where.topic).info.partitions[static_cast<std::size_t>(where.partition)];
        if (written.first > log.highWatermark)
            noteEnds(where, {log.logStartOffset, written.first}, instantNow());
        log.highWatermark = log.logEndOffset = std::max(log.highWatermark, written.end);
        noteEnds(where, {log.logStartOffset, log.highWatermark}, instantNow());
    }
    if (others > 0)
        m_writing[where] = others;
}

void Mirror::take(const GroupList& list, Instant asked)
{
    if (list.isWhole)
        m_groups.clear();
    for (const auto& [group, facts] : list.groups) {
        m_groups[group] = facts.description;
        for (const auto& [where, offset] : facts.commits.value_or(Offsets{})) {
            if (!m_changing.contains(where.topic))
                noteCommit(group, where, offset, asked);
        }
    }
    // A commit that is missing from a complete response has been deleted or has expired.
    for (auto& [name, topic] : m_topics) {
        for (auto& [group, cursors] : topic.cursors) {
            const auto listed = list.groups.find(group);
            if (listed == list.groups.end() ? !list.isWhole : !listed->second.commits)
                continue;
            std::erase_if(cursors, [&, &topicName = name](const auto& it) {
                const bool isThere
                    = listed != list.groups.end() && listed->second.commits->contains({topicName, it.first});
                return !isThere && it.second.committed && it.second.asked < asked;
            });
        }
        std::erase_if(topic.cursors, [](const auto& it) { return it.second.empty(); });
    }
    m_hasGroups = true;
    chart();
}

void Mirror::noteCommit(const std::string& group, const TopicPartition& where, std::optional<Offset> offset,
                        Instant asked)
{
    if (where.partition >= partitionCount(where.topic) || (!offset && !commitOf(group, where)))
        return;
    Cursor& cursor = m_topics.at(where.topic).cursors[group][where.partition];
    if (cursor.asked > asked)
        return;
    cursor.asked = asked;
    const auto before = std::exchange(cursor.committed, offset);
    if (offset && offset != before && m_hasGroups && where.topic == m_watched && !m_changing.contains(where.topic))
        m_events({Origin::Kafka, where, group, event::Committed{before, *offset}});
}

void Mirror::noteFetch(const std::string& group, const TopicPartition& where, OffsetRange offsets)
{
    constexpr std::size_t mostGroups = 1'000; // A limit, because a fetch can name any group and entries stay.
    if (const auto topic = m_topics.find(where.topic);
        topic != m_topics.end() && (topic->second.cursors.size() < mostGroups || topic->second.cursors.contains(group)))
        topic->second.cursors[group][where.partition].lastFetch = offsets;
}

void Mirror::forgetTopic(const std::string& topic)
{
    m_deleted[topic] = instantNow();
    m_topics.erase(topic);
    ++m_incarnation;
}

void Mirror::forgetGroup(const std::string& topic, const std::string& group)
{
    if (const auto known = m_topics.find(topic); known != m_topics.end() && known->second.cursors.contains(group)) {
        for (auto& [partition, cursor] : known->second.cursors.at(group))
            cursor = {std::nullopt, instantNow(), std::nullopt};
    }
}

void Mirror::watch(const std::string& topic)
{
    m_watched = topic;
    m_watchedSince = instantNow();
    chart();
}

void Mirror::chart()
{
    const auto topic = m_topics.find(m_watched);
    if (topic == m_topics.end()
        || std::ranges::none_of(topic->second.endsAsked, [](const auto& it) { return it.has_value(); }))
        return;
    event::Surveyed standing;
    for (const PartitionInfo& it : topic->second.info.partitions)
        standing.ends[it.partition] = it.highWatermark;
    for (const GroupInfo& it : groupsOn(m_watched)) {
        if (it.committed)
            standing.commits[it.group][it.partition] = *it.committed;
    }
    m_events({Origin::Kafka, {m_watched}, {}, std::move(standing)});
}

} // namespace minikafka::remote
