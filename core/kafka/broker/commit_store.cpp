#include "core/kafka/broker/commit_store.h"

#include "core/base/text/text.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

CommitStore::CommitStore(FileSystem& disk, Clock& clock, Path clusterFolder, const EventSink& events,
                         Durability durability, ListPartitions allPartitions)
    : m_disk(disk)
    , m_clock(clock)
    , m_folder(std::move(clusterFolder))
    , m_events(events)
    , m_durability(durability)
    , m_allPartitions(std::move(allPartitions))
{
}

void CommitStore::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    openIfThere();
}

void CommitStore::openIfThere()
{
    if (!m_disk.state(SegmentedTopic::partitionFolder(m_folder, std::string(offsetsTopicName))))
        return;
    // Small segments, since the active one is never compacted and every start reads it.
    const TopicSettings settings{{"cleanup.policy", "compact"}, {"segment.bytes", "1048576"}};
    m_topic
        = std::make_shared<SegmentedTopic>(m_disk, m_folder, std::string(offsetsTopicName), settings, *this, m_events);
    m_topic->load(m_mayRepair);
    m_topic->announce(event::TopicLoaded::Cause::FolderOpened);
}

void CommitStore::refresh()
{
    if (!m_topic) {
        openIfThere(); // Somebody may have copied it in.
    } else if (!m_topic->refresh(Needs::Log)) {
        std::exchange(m_topic, nullptr)->retire();
        m_isPathSynced = false;
        forgetAll();
        m_events({Origin::Broker, {std::string(offsetsTopicName)}, {}, event::TopicDeleted{.byHand = true}});
    }
}

void CommitStore::forgetAll()
{
    m_isKnown = false;
    m_byPartition.clear();
}

Result<bool> CommitStore::readLog(bool mayRepair, const ReportProblem& report)
{
    const Path folder = SegmentedTopic::partitionFolder(m_folder, std::string(offsetsTopicName));
    auto log = readCommitLog(m_disk, folder, m_durability, m_allPartitions);
    if (!log)
        return fail(log.error());
    if (log->hasLostCommits && m_isKnown) { // The damage came while we ran, so we still have them all.
        log->commits = m_byPartition;
        log->hasLostCommits = false;
    }
    if (!log->damage.empty()) {
        mayRepair = mayRepair && rewriteCommitLog(m_disk, folder, *log, m_clock.now());
        report(concat(log->damage,
                      log->hasLostCommits
                          ? " A group that has not committed since then may have lost its commit, and must be reset."
                          : " Every commit was recovered.",
                      mayRepair ? " The log is written afresh, and the old files have .damaged in their names." : ""));
    }
    m_byPartition = std::move(log->commits);
    m_isKnown = true;
    return mayRepair;
}

Result<void> CommitStore::checkKnown() const
{
    if (const auto online = m_topic && !m_isKnown ? m_topic->checkOnline() : Result<void>{}; !online)
        return fail(online.error().code, "No group's commit is known. " + online.error().message);
    return {};
}

const CommittedOffsets& CommitStore::offsetsOn(const std::string& topic, int partition) const
{
    static const CommittedOffsets none;
    const auto found = m_byPartition.find({topic, partition});
    return found == m_byPartition.end() ? none : found->second;
}

Result<void> CommitStore::create()
{
    openIfThere();
    const Path partition = SegmentedTopic::partitionFolder(m_folder, std::string(offsetsTopicName));
    auto done = m_topic ? Result<void>{} : SegmentedLog::createFiles(m_disk, partition);
    if (done && !m_topic)
        openIfThere();
    return done && !m_topic ? fail(ErrorCode::NotFound, partition.string() + " has vanished.") : done;
}

/// A log is only as safe as the names of the folders that lead to it.
Result<void> CommitStore::sync()
{
    Result<void> done;
    for (const Path& parent : {m_folder, m_folder.parent_path()})
        done = done && !m_isPathSynced ? m_disk.syncFolder(parent) : done;
    if (!done) {
        m_topic->goOffline(done.error());
        return done;
    }
    m_isPathSynced = true;
    return m_topic->log().sync();
}

Result<void> CommitStore::store(const std::string& topic, std::span<const CommitChange> changes, Durability durability,
                                int partition)
{
    if (changes.empty())
        return {};
    if (auto created = m_topic ? Result<void>{} : create(); !created)
        return created;

    std::vector<Payload> records;
    for (const auto& [group, commit] : changes) {
        if (group.size() > INT16_MAX)
            return fail(ErrorCode::TooLarge,
                        concat("The name of group ", shortened(group, 40), " is too long to store."));
        records.push_back(encodeCommit({group, topic, partition, commit, m_clock.now()}));
    }
    const auto appended = m_topic->append(records, m_clock.now(), {});
    if (!appended)
        return fail(appended.error());
    const OffsetRange offsets{appended->baseOffset, appended->baseOffset + std::ssize(records)};
    m_events({Origin::Broker,
              {m_topic->name()},
              {},
              event::Appended{offsets, appended->writtenBytes, {}, appended->batches}});
    if (auto synced = durability == Durability::Synced ? sync() : Result<void>{}; !synced)
        return synced;
    applyChanges(changes, m_byPartition[{topic, partition}]);
    return {};
}

Result<void> CommitStore::replace(const std::string& topic, const CommittedOffsets& offsets)
{
    refresh();
    if (auto known = m_topic ? m_topic->checkOnline() : Result<void>{}; !known)
        return known;
    std::map<int, std::vector<CommitChange>> changes;
    for (auto it = m_byPartition.lower_bound({topic, 0}); it != m_byPartition.end() && it->first.topic == topic; ++it) {
        for (const auto& [group, commit] : it->second) {
            if (it->first.partition > 0 || !offsets.contains(group))
                changes[it->first.partition].push_back({group, std::nullopt});
        }
    }
    for (const auto& [group, commit] : offsets)
        changes[0].push_back({group, commit});
    for (const auto& [partition, some] : changes) {
        const bool isLast = partition == changes.rbegin()->first;
        if (auto stored = store(topic, some, isLast ? Durability::Synced : Durability::Written, partition); !stored)
            return stored;
    }
    return {};
}

} // namespace minikafka
