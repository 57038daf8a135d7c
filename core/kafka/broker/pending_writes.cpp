#include "core/kafka/broker/pending_writes.h"

namespace minikafka {

void PendingWrites::afterAppend(const std::shared_ptr<Partition>& partition, Reply<void> acknowledge)
{
    if (m_durability == Durability::Written && !partition->log().isDueForSync())
        acknowledge({});
    else
        workFor(partition).appends.push_back(std::move(acknowledge));
}

void PendingWrites::storeOffset(const std::shared_ptr<Partition>& partition, CommitChange change,
                                Reply<std::optional<Offset>> acknowledge)
{
    if (m_durability == Durability::Written)
        storeChanges(*partition, {{std::move(change), std::move(acknowledge)}}, {});
    else
        workFor(partition).changes.push_back({std::move(change), std::move(acknowledge)});
}

void PendingWrites::flush()
{
    for (const Work& work : std::exchange(m_work, {})) {
        // Sync the log before the commits, so that after a power cut no commit points past the records that survived.
        auto synced = work.partition->checkOnline();
        if (synced && !work.appends.empty())
            synced = work.partition->log().sync();
        for (const auto& acknowledge : work.appends)
            acknowledge(synced);
        storeChanges(*work.partition, work.changes, synced);
    }
}

PendingWrites::Work& PendingWrites::workFor(const std::shared_ptr<Partition>& partition)
{
    if (m_work.empty())
        m_flushTimer = m_clock.after(Milliseconds(0), [this] { flush(); });
    const auto found = std::ranges::find(m_work, partition, &Work::partition);
    return found != m_work.end() ? *found : m_work.emplace_back(Work{partition, {}, {}});
}

void PendingWrites::storeChanges(Partition& partition, const std::vector<OffsetChange>& changes,
                                 const Result<void>& synced)
{
    if (changes.empty())
        return;
    std::vector<CommitChange> wanted;
    std::vector<std::optional<Offset>> before;
    std::map<std::string_view, std::optional<Offset>> latest;
    for (const auto& [change, acknowledge] : changes) {
        auto& known = latest.try_emplace(change.group, partition.commits().of(change.group)).first->second;
        before.push_back(std::exchange(known, change.commit ? change.commit->offset : std::nullopt));
        wanted.push_back(change);
    }

    const auto stored = synced ? partition.commits().store(wanted, m_durability) : synced;
    for (std::size_t i = 0; i < changes.size(); ++i)
        changes[i].acknowledge(stored ? Result<std::optional<Offset>>(before[i]) : fail(stored.error()));
}

} // namespace minikafka
