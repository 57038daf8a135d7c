// The committed offsets of all groups on one partition: for each group, the next offset that it should read.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

/// Where commits are kept: in offsets.json for a plain topic, and in __consumer_offsets for all others.
class CommitStorage {
public:
    virtual ~CommitStorage() = default;

    /// Reads the files again if somebody has changed them.
    virtual void refreshCommits() = 0;
    /// Fails if the files cannot be read. To answer "no commit" then would send every group back to the start.
    virtual Result<void> checkReadable() const = 0;
    [[nodiscard]] virtual const CommittedOffsets& commitsOn(const TopicPartition& where) const = 0;
    /// Stores all of the changes or none.
    virtual Result<void> storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                                      Durability durability)
        = 0;
};

class PartitionCommits {
public:
    PartitionCommits(CommitStorage& storage, TopicPartition where) : m_storage(storage), m_where(std::move(where)) {}

    [[nodiscard]] CommitStorage& storage() const { return m_storage; }
    [[nodiscard]] const CommittedOffsets& all() const { return m_storage.commitsOn(m_where); }
    /// None if the group has no commit, or has lost it.
    [[nodiscard]] std::optional<Offset> of(std::string_view group) const
    {
        const CommittedOffsets& commits = all();
        const auto found = commits.find(group);
        return found == commits.end() ? std::nullopt : found->second.offset;
    }
    Result<void> store(std::span<const CommitChange> changes, Durability durability)
    {
        return m_storage.storeCommits(m_where, changes, durability);
    }

    /// Remembers, in memory only, what an outside consumer was last given, so that the window can draw it.
    void noteFetch(const std::string& group, OffsetRange offsets)
    {
        if (m_lastFetches.size() < limits::maxGroups || m_lastFetches.contains(group))
            m_lastFetches[group] = offsets;
    }
    /// Returns whether there was anything to forget.
    bool forgetFetch(const std::string& group) { return m_lastFetches.erase(group) > 0; }
    void copyFetchesFrom(const PartitionCommits& other) { m_lastFetches = other.m_lastFetches; }

    /// Every group that has committed or fetched, in no order.
    [[nodiscard]] std::vector<GroupInfo> groups() const
    {
        std::vector<GroupInfo> groups;
        for (const auto& [group, commit] : all()) {
            const auto fetch = m_lastFetches.find(group);
            const auto offsets = fetch == m_lastFetches.end() ? std::nullopt : std::optional(fetch->second);
            groups.push_back({group, m_where.partition, commit.offset, offsets, commit.isLost()});
        }
        for (const auto& [group, offsets] : m_lastFetches) {
            if (!all().contains(group))
                groups.push_back({group, m_where.partition, std::nullopt, offsets});
        }
        return groups;
    }

private:
    CommitStorage& m_storage;
    TopicPartition m_where;
    std::map<std::string, OffsetRange, std::less<>> m_lastFetches;
};

} // namespace minikafka
