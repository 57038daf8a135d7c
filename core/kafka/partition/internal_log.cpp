#include "core/kafka/partition/internal_log.h"

#include "core/kafka/partition/partition_folder.h"

namespace minikafka {
namespace {

class InternalTopic final : public Topic {
public:
    InternalTopic(Path folder, const std::shared_ptr<SegmentedPartition>& partition)
        : Topic(std::move(folder), Kind::Internal, partition->where().topic)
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

class InternalLog::OnlyPartition final : public SegmentedPartition {
public:
    explicit OnlyPartition(InternalLog& owner)
        : SegmentedPartition(owner.m_context, owner.m_folder, {std::string(owner.m_name)}, {}, owner.m_commits)
        , m_owner(owner)
    {
    }

    bool refresh(Needs needs) override
    {
        const auto folder = hasFailed() ? Result<FileState>() : m_owner.m_disk.state(m_owner.m_logFolder);
        if (!folder && folder.error().code == ErrorCode::NotFound)
            return false;
        if (!folder)
            closeLog();
        return SegmentedPartition::refresh(std::min(needs, Needs::Log));
    }

    void crash() override
    {
        m_owner.m_hooks.forget();
        SegmentedPartition::crash();
    }

private:
    Result<void> openLog(bool mayRepair) override
    {
        closeLog();
        const auto mayCut = m_owner.m_hooks.beforeOpening(mayRepair, reporter());
        return mayCut ? openLogIn(m_owner.m_logFolder, *mayCut) : fail(mayCut.error());
    }

    InternalLog& m_owner;
};

InternalLog::InternalLog(BrokerContext& context, Path clusterFolder, std::string_view name, CommitStorage& commits,
                         Hooks hooks)
    : m_context(context)
    , m_folder(std::move(clusterFolder))
    , m_name(name)
    , m_commits(commits)
    , m_hooks(std::move(hooks))
    , m_logFolder(partitionFolderOf(m_folder, name))
{
}

void InternalLog::load(bool mayRepair)
{
    m_mayRepair = mayRepair;
    openIfThere();
}

void InternalLog::openIfThere()
{
    if (!m_disk.state(m_logFolder))
        return;
    m_partition = std::make_shared<OnlyPartition>(*this);
    m_topic = std::make_shared<InternalTopic>(m_folder, m_partition);
    m_partition->load(m_mayRepair);
    m_partition->announceLoad(event::TopicLoaded::Cause::FolderOpened);
}

void InternalLog::refresh()
{
    if (!m_topic) {
        openIfThere();
    } else if (!m_topic->refresh(Needs::Log)) {
        std::exchange(m_partition, nullptr)->retire();
        m_topic.reset();
        m_isPathSynced = false;
        m_hooks.forget();
        m_context.announce(Origin::Broker, {std::string(m_name)}, event::TopicDeleted{.byHand = true});
    }
}

Result<void> InternalLog::create()
{
    openIfThere();
    auto done = m_topic ? Result<void>{} : SegmentedLog::createFiles(m_disk, m_logFolder);
    if (done && !m_topic)
        openIfThere();
    return done && !m_topic ? fail(ErrorCode::NotFound, m_logFolder.string() + " has vanished.") : done;
}

Result<void> InternalLog::append(PackedBatches packed, Durability durability)
{
    const auto created = m_topic ? Result<void>{} : create();
    const auto outcome = created.then([&] { return m_partition->append(packed.bytes); });
    if (!outcome)
        return fail(outcome.error());

    event::Appended appended;
    appended.batches.uncompressedBytes = packed.uncompressedBytes;
    appended.noteStored(outcome->appended, 0);
    m_context.announce(Origin::Broker, m_partition->where(), std::move(appended));
    return durability == Durability::Synced ? sync() : Result<void>{};
}

Result<void> InternalLog::appendRecords(std::span<const Payload> records, Durability durability)
{
    refresh();
    auto packed = packBatches(records, m_context.clock.now(), {});
    return packed ? append(std::move(*packed), durability) : fail(packed.error());
}

Result<void> InternalLog::forEachRecord(const std::function<void(const Payload&)>& visit) const
{
    if (auto online = checkOnline(); !online || !m_partition)
        return online;
    return m_partition->segments()->walk(0, [&](StoredBatch batch) {
        std::ignore = batch.unpack([&](const RecordView& record) {
            visit(record.payload());
            return true;
        });
        return true;
    });
}

/// The folders that lead to the log are synced too. If a power cut loses their names, the log is lost with them.
Result<void> InternalLog::sync()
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

} // namespace minikafka
