#include "core/kafka/group/commit_store.h"

#include "core/kafka/partition/partition_folder.h"

namespace minikafka {

namespace {

class OffsetsTopic final : public Topic {
public:
    OffsetsTopic(Path folder, const std::shared_ptr<SegmentedPartition>& partition)
        : Topic(std::move(folder), Kind::Internal)
    {
        // The segments are small, because the active one is never compacted and every start must read it.
        setSettings({{"cleanup.policy", "compact"}, {"segment.bytes", "1048576"}});
        setPartitions({partition});
        partition->configure(settings(), 1);
    }

    Result<void> alter(const TopicOptions&, Origin) override { return keptByBroker(name()); }
    Result<void> markForDeletion() override { return keptByBroker(name()); }
};

} // namespace

/// This partition belongs to no numbered broker. Each time that its log is opened, the commits are read from it.
class CommitStore::OffsetsPartition final : public SegmentedPartition {
public:
    explicit OffsetsPartition(CommitStore& store)
        : SegmentedPartition(store.m_context, store.m_folder, {std::string(offsetsTopicName)}, {}, store)
        , m_store(store)
    {
    }

    bool refresh(Needs needs) override
    {
        const auto folder = hasFailed() ? Result<FileState>() : m_store.m_disk.state(m_store.m_logFolder);
        if (!folder && folder.error().code == ErrorCode::NotFound)
            return false;
        if (!folder)
            closeLog();
        return SegmentedPartition::refresh(std::min(needs, Needs::Log));
    }

    void crash() override
    {
        m_store.forgetAll();
        SegmentedPartition::crash();
    }

private:
    Result<void> openLog(bool mayRepair) override
    {
        closeLog();
        // Recovery cuts a log at new damage, so the commits that follow the damage are saved first.
        const auto mayCut = m_store.readLog(mayRepair, reporter());
        return mayCut ? openLogIn(m_store.m_logFolder, *mayCut) : fail(mayCut.error());
    }

    CommitStore& m_store;
};

CommitStore::CommitStore(BrokerContext& context, Path clusterFolder, ListPartitions allPartitions)
    : m_context(context)
    , m_folder(std::move(clusterFolder))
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
    if (!m_disk.state(m_logFolder))
        return;
    m_partition = std::make_shared<OffsetsPartition>(*this);
    m_topic = std::make_shared<OffsetsTopic>(m_folder, m_partition);
    m_partition->load(m_mayRepair);
    m_partition->announceLoad(event::TopicLoaded::Cause::FolderOpened);
}

void CommitStore::refreshCommits()
{
    if (!m_topic) {
        openIfThere(); // Somebody may have copied the log into the data folder.
    } else if (!m_topic->refresh(Needs::Log)) {
        std::exchange(m_partition, nullptr)->retire();
        m_topic.reset();
        m_isPathSynced = false;
        forgetAll();
        m_context.events({Origin::Broker, {std::string(offsetsTopicName)}, {}, event::TopicDeleted{.byHand = true}});
    }
}

void CommitStore::forgetAll()
{
    m_isKnown = false;
    m_byPartition.clear();
}

Result<bool> CommitStore::readLog(bool mayRepair, const ReportProblem& report)
{
    auto log = readCommitLog(m_disk, m_logFolder, m_context.durability, m_allPartitions);
    if (!log)
        return fail(log.error());
    if (log->hasLostCommits && m_isKnown) { // The damage is new, so all commits are still in memory.
        log->commits = m_byPartition;
        log->hasLostCommits = false;
    }
    if (!log->damage.empty()) {
        mayRepair = mayRepair && rewriteCommitLog(m_disk, m_logFolder, *log, m_context.clock.now());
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

Result<void> CommitStore::checkReadable() const
{
    if (const auto online = m_topic && !m_isKnown ? m_partition->checkOnline() : Result<void>{}; !online)
        return fail(online.error().code, "No group's commit is known. " + online.error().message);
    return {};
}

const CommittedOffsets& CommitStore::commitsOn(const TopicPartition& where) const
{
    static const CommittedOffsets none;
    const auto found = m_byPartition.find(where);
    return found == m_byPartition.end() ? none : found->second;
}

Result<void> CommitStore::create()
{
    openIfThere();
    auto done = m_topic ? Result<void>{} : SegmentedLog::createFiles(m_disk, m_logFolder);
    if (done && !m_topic)
        openIfThere();
    return done && !m_topic ? fail(ErrorCode::NotFound, m_logFolder.string() + " has vanished.") : done;
}

/// The folders that lead to the log are synced too. If a power cut loses their names, the log is lost with them.
Result<void> CommitStore::sync()
{
    Result<void> done;
    for (const Path& parent : {m_folder, m_folder.parent_path()})
        done = done && !m_isPathSynced ? m_disk.syncFolder(parent) : done;
    if (!done) {
        m_partition->goOffline(done.error());
        return done;
    }
    m_isPathSynced = true;
    return m_partition->log().sync();
}

Result<void> CommitStore::storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                                       Durability durability)
{
    if (changes.empty())
        return {};
    if (auto created = m_topic ? Result<void>{} : create(); !created)
        return created;

    std::vector<Payload> records;
    for (const auto& [group, commit] : changes) {
        if (group.size() > INT16_MAX)
            return fail(ErrorCode::TooLarge, "The name of group ", shortened(group, 40), " is too long to store.");
        records.push_back(encodeCommit({group, where.topic, where.partition, commit, m_context.clock.now()}));
    }
    auto packed = packBatches(records, m_context.clock.now(), {limits::maxMessageBytes});
    const auto outcome = packed ? m_partition->append(packed->bytes) : fail(packed.error());
    if (!outcome)
        return fail(outcome.error());
    event::Appended appended;
    appended.batches.uncompressedBytes = packed->uncompressedBytes;
    appended.noteStored(outcome->appended, 0);
    m_context.events({Origin::Broker, m_partition->where(), {}, std::move(appended)});
    if (auto synced = durability == Durability::Synced ? sync() : Result<void>{}; !synced)
        return synced;
    applyChanges(changes, m_byPartition[where]);
    return {};
}

Result<void> CommitStore::replace(const std::string& topic, const CommittedOffsets& offsets)
{
    refreshCommits();
    if (auto known = m_topic ? m_partition->checkOnline() : Result<void>{}; !known)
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
        if (auto stored = storeCommits({topic, partition}, some, isLast ? Durability::Synced : Durability::Written);
            !stored)
            return stored;
    }
    return {};
}

} // namespace minikafka
