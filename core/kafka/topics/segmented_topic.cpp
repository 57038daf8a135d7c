#include "core/kafka/topics/segmented_topic.h"

#include "core/kafka/partition/replicated_partition.h"
#include "core/kafka/topics/own_files.h"
#include "core/kafka/topics/settings_file.h"
#include "core/kafka/topics/topic_files.h"

namespace minikafka {

SegmentedTopic::SegmentedTopic(BrokerContext& context, const Path& folder, bool mayRepair, CommitStorage& commits)
    : Topic(folder, Kind::Segmented)
    , m_context(context)
    , m_commits(commits)
    , m_mayRepair(mayRepair)
{
    readSettingsOrGoOffline();
}

Result<void> SegmentedTopic::readSettings()
{
    m_knownSettings = m_context.disk.state(m_settingsPath).value_or(FileState{});
    auto file = loadSettingsFile(m_context.disk, m_settingsPath);
    if (!file && file.error().code == ErrorCode::NotFound) {
        const bool hadReplicas = m_context.disk.state(brokerFolderOf(folder(), 2)).has_value();
        return fail(ErrorCode::NotFound, "Its segments are there, but topic.json is missing. ",
                    hadReplicas ? R"(Write that again, with the right numbers, as in )"
                                  R"({"format_version": 1, "partitions": 1, "replicas": 3})"
                                : R"(Write {"format_version": 1} into that file)",
                    ", or delete the topic.");
    }
    if (!file)
        return fail(file.error());
    setSettings(std::move(file->settings));
    matchPartitions(file->assignments);
    return {};
}

void SegmentedTopic::readSettingsOrGoOffline()
{
    const auto read = readSettings();
    m_hasSettings = read.has_value();
    if (!read) // The number of partitions is now unknown. One offline partition remains, to report the error.
        matchPartitions({m_segmented.empty() ? Assignment{1} : m_segmented.front()->assignment()}, read.error());
}

bool SegmentedTopic::refreshSettings()
{
    if (m_segmented.front()->hasFailed())
        return true;
    const auto state = m_context.disk.state(m_settingsPath);
    if (!state && state.error().code == ErrorCode::NotFound && !hasLostItsSettings(m_context.disk, folder()))
        return false;
    if (!state || !m_hasSettings)
        readSettingsOrGoOffline();
    else if (*state != m_knownSettings)
        readEditedSettings();
    return true;
}

void SegmentedTopic::readEditedSettings()
{
    const TopicSettings before = settings();
    const Partitions partitionsBefore = partitions();
    if (const auto read = readSettings(); !read)
        return m_context.reportProblem({name()}, read.error().message + " The settings stay as they were.");
    if (partitions().size() != partitionsBefore.size())
        m_context.reportProblem({name()}, concat("Its topic.json now names ", counted(partitionCount(), "partition"),
                                                 ". No folder was made or removed for that."));

    SettingChanges changes = asChanges(settings());
    for (const auto& [setting, value] : before) {
        if (changes[setting] == value)
            changes.erase(setting);
    }
    if (!changes.empty())
        m_context.announce(Origin::Broker, {name()}, event::SettingsChanged{changes});
    if (partition(0) != partitionsBefore.front() && partition(0)->checkOnline())
        partition(0)->announceLoad(event::TopicLoaded::Cause::SegmentsChanged);
}

void SegmentedTopic::matchPartitions(const std::vector<Assignment>& assignments, const std::optional<Error>& topicError)
{
    // A partition that has moved to other brokers is closed, and a new object takes its place.
    const auto before = std::exchange(m_segmented, {});
    for (std::size_t i = 0; i < std::max(before.size(), assignments.size()); ++i) {
        const auto old = i < before.size() ? before[i] : nullptr;
        const bool stays = old && i < assignments.size() && old->assignment() == assignments[i];
        if (old && !stays) {
            old->close();
            old->retire();
        }
        if (i < assignments.size())
            m_segmented.push_back(stays ? old : makePartition(static_cast<int>(i), assignments[i]));
    }
    setPartitions({m_segmented.begin(), m_segmented.end()});

    for (std::size_t i = 0; i < m_segmented.size(); ++i) {
        const bool isNew = i >= before.size() || before[i] != m_segmented[i];
        m_segmented[i]->configure(settings(), partitionCount());
        m_segmented[i]->setTopicError(topicError);
        if (isNew && i < before.size())
            m_segmented[i]->commits().copyFetchesFrom(before[i]->commits());
        if (isNew)
            m_segmented[i]->load(m_mayRepair);
    }
}

std::shared_ptr<SegmentedPartition> SegmentedTopic::makePartition(int number, const Assignment& assignment) const
{
    for (const int broker : assignment)
        m_context.registry.include(broker);
    const TopicPartition where{name(), number};
    if (assignment.size() > 1)
        return std::make_shared<ReplicatedPartition>(m_context, folder(), where, assignment, m_commits);
    return std::make_shared<SegmentedPartition>(m_context, folder(), where, assignment, m_commits);
}

std::vector<Assignment> SegmentedTopic::assignments() const
{
    std::vector<Assignment> all;
    all.reserve(m_segmented.size());
    for (const auto& it : m_segmented)
        all.push_back(it->assignment());
    return all;
}

Result<void> SegmentedTopic::alter(const TopicOptions& change, Origin origin)
{
    // Check everything first, because partitions and replicas cannot be removed once they are added.
    const int partitionsBefore = partitionCount();
    const int replicasBefore = replicaCount();
    const int partitionsAfter = change.partitions.value_or(partitionsBefore);
    const int replicasAfter = change.replicas.value_or(replicasBefore);
    const auto changed = withChanges(settings(), change.settings);
    if (!changed)
        return fail(changed.error());
    if (replicasAfter < replicasBefore)
        return refuse(name(), " has ", counted(replicasBefore, "replica"), ", and cannot go down to ", replicasAfter,
                      ".");
    if (auto valid = checkReplicaCount(replicasAfter); !valid)
        return valid;
    if (partitionsAfter < partitionsBefore)
        return refuse(name(), " has ", counted(partitionsBefore, "partition"), ", and cannot go down to ",
                      partitionsAfter, ": their records would have nowhere to go. Kafka refuses this too.");

    if (partitionsAfter > partitionsBefore) {
        if (auto grown = grow(m_context.registry.place(assignments(), partitionsAfter, replicasBefore)); !grown)
            return grown;
        m_context.announce(origin, {name()}, event::PartitionsAdded{partitionsBefore, partitionsAfter});
    }
    if (replicasAfter > replicasBefore) {
        std::vector<Assignment> wider = assignments();
        for (Assignment& it : wider)
            it = controller::widened(it, replicasAfter, m_context.registry.count());
        if (auto grown = grow(wider); !grown)
            return grown;
        m_context.announce(origin, {name()}, event::ReplicasAdded{replicasBefore, replicasAfter});
    }
    return change.settings.empty() ? Result<void>{} : changeSettings(change.settings, *changed, origin);
}

/// Creates the new folders first, and changes topic.json last.
Result<void> SegmentedTopic::grow(const std::vector<Assignment>& wanted)
{
    m_mayRepair = true;
    return createReplicas(m_context.disk, folder(), wanted, assignments())
        .then([&] { return storeSettings(m_context.disk, m_settingsPath, settings(), wanted); })
        .then([this] { return readSettings(); });
}

Result<void> SegmentedTopic::changeSettings(const SettingChanges& changes, const TopicSettings& changed, Origin origin)
{
    // A higher min.insync.replicas can stop the high watermarks. Store them, so that they are known after a crash.
    Result<void> stored;
    for (const auto& it : partitions()) {
        Replication* replication = stored ? it->startReplicating() : nullptr;
        if (replication && changes.contains("min.insync.replicas"))
            stored = replication->storeWatermark();
    }
    if (stored = stored ? storeSettings(m_context.disk, m_settingsPath, changed, assignments()) : stored; !stored)
        return stored;
    m_knownSettings = m_context.disk.state(m_settingsPath).value_or(FileState{});
    setSettings(changed);
    m_context.announce(origin, {name()}, event::SettingsChanged{changes}); // Before any election that it causes.
    matchPartitions(assignments());
    return {};
}

Result<void> SegmentedTopic::markForDeletion()
{
    FileSystem& disk = m_context.disk;
    const bool hasFile = disk.state(m_settingsPath).has_value();
    if (hasFile && !m_hasSettings)
        return partition(0)->checkOnline(); // We do not delete what we cannot understand.
    // A conversion that was cut short may have left the plain files. Without topic.json they would be a topic again.
    if (auto removed = removePlainFiles(disk, folder(), !holdsPlainTopic(disk, folder())); !removed)
        return removed;
    const Path mark = folder() / segmentedDeletionMark;
    return hasFile ? disk.rename(m_settingsPath, mark) : replaceFile(disk, mark, "", Durability::Written);
}

void SegmentedTopic::goOffline(const Error& cause)
{
    for (const auto& it : m_segmented)
        it->goOffline(cause);
}

} // namespace minikafka
