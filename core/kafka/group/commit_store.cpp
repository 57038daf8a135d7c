#include "core/kafka/group/commit_store.h"

namespace minikafka {

CommitStore::CommitStore(BrokerContext& context, Path clusterFolder, ListPartitions allPartitions)
    : m_context(context)
    , m_allPartitions(std::move(allPartitions))
    , m_log(context, std::move(clusterFolder), offsetsTopicName, *this,
            {std::bind_front(&CommitStore::readLog, this), [this] { forgetAll(); }})
{
}

void CommitStore::forgetAll()
{
    m_isKnown = false;
    m_table = {};
}

/// Recovery cuts a log at new damage, so this runs before it, and saves the commits that follow the damage.
Result<bool> CommitStore::readLog(bool mayRepair, const ReportProblem& report)
{
    auto read = readCommitLog(m_context.disk, m_log.logFolder(), m_context.durability, m_allPartitions);
    if (!read)
        return fail(read.error());
    if (read->hasLostCommits && m_isKnown) { // The damage is new, so all commits are still in memory.
        read->table = m_table;
        read->hasLostCommits = false;
    }
    if (!read->damage.empty()) {
        mayRepair = mayRepair && rewriteCommitLog(m_context.disk, m_log.logFolder(), *read, m_context.clock.now());
        report(concat(read->damage,
                      read->hasLostCommits
                          ? " A group that has not committed since then may have lost its commit, and must be reset."
                          : " Every commit was recovered.",
                      mayRepair ? " The log is written afresh, and the old files have .damaged in their names." : ""));
    }
    m_table = std::move(read->table);
    m_isKnown = true;
    return mayRepair;
}

Result<void> CommitStore::checkReadable() const
{
    if (const auto online = m_isKnown ? Result<void>{} : m_log.checkOnline(); !online)
        return fail(online.error().code, "No group's commit is known. " + online.error().message);
    return {};
}

const CommittedOffsets& CommitStore::commitsOn(const TopicPartition& where) const
{
    static const CommittedOffsets none;
    const auto found = m_table.commits.find(where);
    return found == m_table.commits.end() ? none : found->second;
}

Result<void> CommitStore::append(const TopicPartition& where, std::span<const CommitChange> changes,
                                 const Packing& packing, Durability durability)
{
    std::vector<Payload> records;
    for (const auto& [group, commit] : changes) {
        if (group.size() > INT16_MAX)
            return fail(ErrorCode::TooLarge, "The name of group ", shortened(group, 40), " is too long to store.");
        records.push_back(encodeCommit({group, where.topic, where.partition, commit, m_context.clock.now()}));
    }
    auto packed = packBatches(records, m_context.clock.now(), packing);
    return packed ? m_log.append(std::move(*packed), durability) : fail(packed.error());
}

Result<void> CommitStore::storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                                       Durability durability)
{
    if (auto stored = changes.empty() ? Result<void>{} : append(where, changes, {limits::maxMessageBytes}, durability);
        !stored)
        return stored;
    for (const CommitChange& change : changes)
        m_table.apply(where, change);
    return {};
}

Result<void> CommitStore::storePending(PendingCommit commit)
{
    // The broker makes this batch itself and never sends it twice, so it has no sequence number.
    const Packing packing{.producer = {commit.producer.id, -1, commit.producer.epoch}, .isTransactional = true};
    auto stored = append(commit.where, {&commit.change, 1}, packing, m_context.durability);
    if (stored)
        m_table.addPending(std::move(commit));
    return stored;
}

Result<void> CommitStore::storeMarker(const TransactionMarker& marker)
{
    auto stored = m_log.append({markerBatch(marker, m_context.clock.now())}, m_context.durability);
    if (stored)
        m_table.endTransaction(marker.producer.id, marker.result);
    return stored;
}

Result<void> CommitStore::replace(const std::string& topic, const CommittedOffsets& offsets)
{
    refreshCommits();
    if (auto known = m_log.checkOnline(); !known)
        return known;

    std::map<int, std::vector<CommitChange>> changes;
    for (const PendingCommit& it : m_table.pending) {
        if (it.where.topic == topic)
            changes[it.where.partition].push_back({it.change.group, std::nullopt});
    }
    const CommitsByPartition& all = m_table.commits;
    for (auto it = all.lower_bound({topic, 0}); it != all.end() && it->first.topic == topic; ++it) {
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
