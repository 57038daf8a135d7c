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
    setCreationTime(m_created);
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
    m_created = file->created;
    matchPartitions(file->partitions);
    return {};
}

void SegmentedTopic::readSettingsOrGoOffline()
{
    const auto read = readSettings();
    m_hasSettings = read.has_value();
    if (!read) // The number of partitions is now unknown. One offline partition remains, to report the error.
        matchPartitions({m_segmented.empty() ? ReplicaPlacement{{1}} : m_segmented.front()->placement()}, read.error());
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

void SegmentedTopic::matchPartitions(const std::vector<ReplicaPlacement>& wanted,
                                     const std::optional<Error>& topicError)
{
    // A partition with replicas can take more while it runs. After any other change, a new object takes its place.
    const auto before = std::exchange(m_segmented, {});
    for (std::size_t i = 0; i < std::max(before.size(), wanted.size()); ++i) {
        const auto old = i < before.size() ? before[i] : nullptr;
        for (const int broker : i < wanted.size() ? wanted[i].all() : Assignment{})
            m_context.registry.include(broker);
        const bool isKnown = old && i < wanted.size();
        if (auto* replicated = dynamic_cast<ReplicatedPartition*>(old.get());
            replicated && isKnown && wanted[i].isMoving() && wanted[i] != old->placement()
            && BrokerSet(wanted[i].current) == BrokerSet(old->assignment()))
            replicated->place(wanted[i]);

        const bool stays = isKnown && old->placement() == wanted[i];
        if (old && !stays) {
            old->close();
            old->retire();
        }
        if (i < wanted.size())
            m_segmented.push_back(stays ? old : makePartition(static_cast<int>(i), wanted[i]));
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

std::shared_ptr<SegmentedPartition> SegmentedTopic::makePartition(int number, const ReplicaPlacement& placement) const
{
    const TopicPartition where{name(), number};
    if (placement.all().size() > 1 || m_context.disk.state(leadershipFileOf(folder(), number)))
        return std::make_shared<ReplicatedPartition>(m_context, folder(), where, placement, m_commits);
    return std::make_shared<SegmentedPartition>(m_context, folder(), where, placement, m_commits);
}

std::vector<ReplicaPlacement> SegmentedTopic::placements() const
{
    std::vector<ReplicaPlacement> all;
    all.reserve(m_segmented.size());
    for (const auto& it : m_segmented)
        all.push_back(it->placement());
    return all;
}

Result<void> SegmentedTopic::store(const TopicSettings& wantedSettings, const std::vector<ReplicaPlacement>& wanted)
{
    auto stored = storeSettings(m_context.disk, m_settingsPath, {wantedSettings, wanted, m_created});
    if (stored)
        m_knownSettings = m_context.disk.state(m_settingsPath).value_or(FileState{});
    return stored;
}

Result<void> SegmentedTopic::alter(const TopicOptions& change, Origin origin)
{
    // Check everything first, because partitions cannot be removed once they are added.
    const int partitionsBefore = partitionCount();
    const int replicasBefore = replicaCount();
    const int partitionsAfter = change.partitions.value_or(partitionsBefore);
    const int replicasAfter = change.replicas.value_or(replicasBefore);
    const auto changed = withChanges(settings(), change.settings);
    if (!changed)
        return fail(changed.error());
    if (replicasAfter < replicasBefore)
        return refuse(name(), " has ", counted(replicasBefore, "replica"), ", and cannot go down to ", replicasAfter,
                      ". To remove a replica, reassign its partition.");
    if (replicasAfter > replicasBefore && std::ranges::any_of(placements(), &ReplicaPlacement::isMoving))
        return fail(ErrorCode::Conflict, "A partition of ", name(), " is being reassigned. Wait until that is done.");
    if (auto valid = checkReplicaCount(replicasAfter); !valid)
        return valid;
    if (partitionsAfter < partitionsBefore)
        return refuse(name(), " has ", counted(partitionsBefore, "partition"), ", and cannot go down to ",
                      partitionsAfter, ": their records would have nowhere to go. Kafka refuses this too.");

    if (partitionsAfter > partitionsBefore) {
        if (auto grown = addPartitions(partitionsAfter, change.assignments); !grown)
            return grown;
        m_context.announce(origin, {name()}, event::PartitionsAdded{partitionsBefore, partitionsAfter});
    }
    if (replicasAfter > replicasBefore) {
        std::vector<ReplicaPlacement> wider = placements();
        for (ReplicaPlacement& it : wider)
            it.current = controller::widened(it.current, replicasAfter, m_context.registry.count());
        if (auto grown = grow(wider); !grown)
            return grown;
        m_context.announce(origin, {name()}, event::ReplicasAdded{replicasBefore, replicasAfter});
    }
    return change.settings.empty() ? Result<void>{} : changeSettings(change.settings, *changed, origin);
}

Result<void> SegmentedTopic::addPartitions(int count, const std::vector<Assignment>& chosen)
{
    std::vector<ReplicaPlacement> wanted = placements();
    std::vector<Assignment> assignments(wanted.size());
    std::ranges::transform(wanted, assignments.begin(), &ReplicaPlacement::current);
    assignments.insert(assignments.end(), chosen.begin(), chosen.end());
    assignments = m_context.registry.place(assignments, count, replicaCount());
    while (std::ssize(wanted) < count)
        wanted.push_back({assignments[wanted.size()]});
    return grow(wanted);
}

/// Creates the new folders first, and changes topic.json last.
Result<void> SegmentedTopic::grow(const std::vector<ReplicaPlacement>& wanted)
{
    m_mayRepair = true;
    auto stored = createReplicas(m_context.disk, folder(), wanted, placements()).then([&] {
        return store(settings(), wanted);
    });
    if (stored)
        matchPartitions(wanted);
    return stored;
}

Result<void> SegmentedTopic::beginMove(int partition, const Assignment& target)
{
    std::vector<ReplicaPlacement> wanted = placements();
    wanted.at(static_cast<std::size_t>(partition)).target = target;
    return grow(wanted);
}

/// topic.json changes last. After a crash before that, the move is still under way, and ends again.
Result<void> SegmentedTopic::endMove(int partition, const Assignment& kept)
{
    auto* moved = dynamic_cast<ReplicatedPartition*>(m_segmented.at(static_cast<std::size_t>(partition)).get());
    Replication* replication = moved ? moved->startReplicating() : nullptr;
    if (!replication)
        return fail(ErrorCode::Unavailable, "The replicas of ", name(), "-", partition, " cannot be read.");
    if (auto handedOver = replication->handOverTo(kept); !handedOver)
        return handedOver;

    const BrokerSet dropped = BrokerSet(moved->assignment()) - BrokerSet(kept);
    moved->place({kept});
    matchPartitions(placements());
    for (const int broker : dropped.list()) {
        if (const auto removed = removeReplica(m_context.disk, folder(), broker, partition); !removed)
            m_context.reportProblem(moved->where(), concat("The old replica on Broker ", broker, " cannot be deleted. ",
                                                           removed.error().message));
    }
    return store(settings(), placements());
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
    if (stored = stored ? store(changed, placements()) : stored; !stored)
        return stored;
    setSettings(changed);
    m_context.announce(origin, {name()}, event::SettingsChanged{changes}); // Before any election that it causes.
    matchPartitions(placements());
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
