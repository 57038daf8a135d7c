#include "core/kafka/group/commit_table.h"

namespace minikafka {
namespace {

bool concerns(const PendingCommit& commit, const TopicPartition& where, const std::string& group)
{
    return commit.where == where && commit.change.group == group;
}

} // namespace

void CommitTable::apply(const TopicPartition& where, const CommitChange& change)
{
    std::erase_if(pending, [&](const PendingCommit& it) { return concerns(it, where, change.group); });
    applyChanges({&change, 1}, commits[where]);
}

void CommitTable::addPending(PendingCommit commit)
{
    std::erase_if(pending, [&](const PendingCommit& it) {
        return it.producer.id == commit.producer.id && concerns(it, commit.where, commit.change.group);
    });
    pending.push_back(std::move(commit));
}

void CommitTable::endTransaction(std::int64_t producerId, TransactionResult result)
{
    for (PendingCommit& commit : std::exchange(pending, {})) {
        if (commit.producer.id != producerId)
            pending.push_back(std::move(commit));
        else if (result == TransactionResult::Commit)
            apply(commit.where, commit.change);
    }
}

} // namespace minikafka
