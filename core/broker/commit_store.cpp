#include "core/broker/commit_store.h"

#include "core/record/commit_record.h"
#include "core/text/text.h"

namespace minikafka {

CommitStore::CommitStore(FileSystem& disk, Clock& clock, Path clusterFolder, const EventSink& events)
    : m_disk(disk)
    , m_clock(clock)
    , m_folder(std::move(clusterFolder))
    , m_events(events)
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
    replay();
    m_topic->announce(event::TopicLoaded::Cause::FolderOpened);
}

void CommitStore::refresh()
{
    if (!m_topic) {
        openIfThere(); // Somebody may have copied it in.
    } else if (!m_topic->refresh(Needs::Log)) {
        std::exchange(m_topic, nullptr)->retire();
        m_isPathSynced = m_isKnown = false;
        m_byPartition.clear();
        m_events({Origin::Broker, {std::string(offsetsTopicName)}, {}, event::TopicDeleted{.byHand = true}});
    } else if (m_topic->loadCount() != m_replayedLoad) {
        replay();
    }
}

void CommitStore::replay()
{
    if (!m_topic->checkOnline())
        return;
    const auto take = [&](const RecordView& record) {
        if (const auto commit = decodeCommit(record.payload()); commit)
            applyChanges(std::array{CommitChange{commit->group, commit->offset}},
                         m_byPartition[{commit->topic, commit->partition}]);
        return true;
    };
    m_byPartition.clear();
    m_replayedLoad = m_topic->loadCount();
    // A damaged batch is reported and passed over. Its groups fall back to their commits before it.
    const auto read = m_topic->segments()->walk(0, [&](StoredBatch batch) {
        batch.unpack(take);
        return true;
    });
    m_isKnown = read.has_value();
    if (!read)
        m_topic->goOffline(read.error());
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
    for (const auto& [group, offset] : changes) {
        if (group.size() > INT16_MAX)
            return fail(ErrorCode::TooLarge,
                        concat("The name of group ", shortened(group, 40), " is too long to store."));
        records.push_back(encodeCommit({group, topic, partition, offset, m_clock.now()}));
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
    bool hasForgotten = false;
    for (auto it = m_byPartition.lower_bound({topic, 1}); it != m_byPartition.end() && it->first.topic == topic; ++it) {
        std::vector<CommitChange> forgotten;
        for (const auto& [group, offset] : it->second)
            forgotten.push_back({group, std::nullopt});
        hasForgotten = hasForgotten || !forgotten.empty();
        if (auto stored = store(topic, forgotten, Durability::Written, it->first.partition); !stored)
            return stored;
    }
    std::vector<CommitChange> changes;
    for (const auto& [group, offset] : offsetsOn(topic)) {
        if (!offsets.contains(group))
            changes.push_back({group, std::nullopt});
    }
    for (const auto& [group, offset] : offsets)
        changes.push_back({group, offset});
    return changes.empty() && hasForgotten ? sync() : store(topic, changes, Durability::Synced);
}

} // namespace minikafka
