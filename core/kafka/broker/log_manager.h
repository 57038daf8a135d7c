// The topics in a data folder: finding, creating and deleting them. The folder itself is the only list of topics. So a
// topic that is copied into it appears here, and one that is removed from it disappears.
#pragma once

#include "core/kafka/api/internal_records.h"
#include "core/kafka/api/reply.h"
#include "core/kafka/broker/data_folder.h"
#include "core/kafka/group/commit_store.h"
#include "core/kafka/group/topic_directory.h"

#include <ranges>
#include <set>

namespace minikafka {

class LogManager final : public group::TopicDirectory {
public:
    using ByName = std::map<std::string, std::shared_ptr<Topic>, std::less<>>;

    LogManager(BrokerContext& context, DataFolder folder) : m_context(context), m_folder(std::move(folder)) {}
    /// Reads every topic in the folder, and recovers from a crash.
    void load();
    /// A clean stop.
    void close();

    // These look at the disk, so the answer is up to date with the files.

    /// The topic may be offline. `needs` concerns the partition with that `number`.
    Result<std::shared_ptr<Topic>> find(const std::string& name, Caller caller = {}, Needs needs = Needs::LogAndCommits,
                                        int number = 0);
    /// The partition's files must be readable.
    Result<std::shared_ptr<Partition>> findOnline(const TopicPartition& where, Caller caller = {},
                                                  Needs needs = Needs::LogAndCommits);
    /// The partition must also have a running leader.
    Result<std::shared_ptr<Partition>> findServed(const TopicPartition& where, Caller caller = {},
                                                  Needs needs = Needs::Log);
    /// Like findOnline(), and the data folder must be writable.
    Result<std::shared_ptr<Partition>> findWritable(const TopicPartition& where, Caller caller = {},
                                                    Needs needs = Needs::Log);
    /// All partitions of a topic. It fails only if none of them can be read.
    Result<Partitions> findPartitions(const std::string& name);
    /// Notices topic folders that have appeared or disappeared.
    void rescan();

    // These answer from what was last seen.

    /// Null if there is no such topic or partition.
    [[nodiscard]] std::shared_ptr<Topic> known(const std::string& name) const;
    [[nodiscard]] std::shared_ptr<Partition> knownPartition(const TopicPartition& where) const
    {
        const auto topic = known(where.topic);
        return topic ? topic->partition(where.partition) : nullptr;
    }
    [[nodiscard]] std::shared_ptr<Topic> known(const TopicId& id) const;
    /// Those that exist.
    [[nodiscard]] std::vector<std::shared_ptr<Topic>> internalTopics() const;
    /// These two leave out the internal topics.
    [[nodiscard]] const ByName& all() const { return m_topics; }
    [[nodiscard]] Partitions allPartitions() const;
    /// The topics in the order that people expect, "t-2" before "t-10".
    [[nodiscard]] std::vector<TopicInfo> describeAll() const;

    // For the group coordinator.
    [[nodiscard]] Entry lookUp(const std::string& name) const override
    {
        const auto topic = known(name);
        return topic ? Entry{topic->id(), topic->partitionCount()} : Entry{};
    }
    [[nodiscard]] std::vector<std::string> names() const override
    {
        const auto keys = std::views::keys(m_topics);
        return {keys.begin(), keys.end()};
    }
    [[nodiscard]] std::int64_t revision() const override { return m_revision; }

    /// There must be no such topic yet.
    Result<std::shared_ptr<Topic>> create(const std::string& name, const TopicOptions& options, Origin origin);
    Result<void> remove(const std::string& name, Origin origin);
    /// A conversion has made `topic` from the plain topic of the same name.
    void replace(const std::shared_ptr<Topic>& topic) { m_topics[topic->name()] = topic; }
    /// Checks the limits for a topic that has `existing` partitions and is to have `count`.
    Result<void> checkRoomFor(int count, int existing) const;

    [[nodiscard]] BrokerContext& context() const { return m_context; }
    [[nodiscard]] const DataFolder& folder() const { return m_folder; }
    [[nodiscard]] CommitStore& commits() { return m_commits; }
    [[nodiscard]] InternalLog& transactionLog() { return m_transactionLog; }
    [[nodiscard]] InternalLog& shareStateLog() { return m_shareStateLog; }

private:
    [[nodiscard]] bool isTopicFolder(const Path& folder) const;
    [[nodiscard]] bool holdsSegments(const Path& folder) const;
    [[nodiscard]] bool isInAnotherFolder(const std::string& name, const Path& folder) const;
    [[nodiscard]] Path folderForNewTopic(const std::string& name) const;
    /// The partitions whose commits are in __consumer_offsets. It reads the disk, since no topic is loaded yet.
    [[nodiscard]] std::vector<TopicPartition> segmentedOnDisk() const;
    /// Removes what is left of a topic that is marked for deletion. It does nothing in any other folder.
    Result<void> finishDeletion(const Path& folder);
    void loadNewFolders(const std::vector<std::string>& names, event::TopicLoaded::Cause cause);
    Result<void> createSegmented(const Path& folder, const TopicOptions& options);
    std::shared_ptr<Topic> loadTopic(const Path& folder, bool mayRepair);
    void forget(const std::string& name, Origin origin);

    BrokerContext& m_context;
    FileSystem& m_disk = m_context.disk;
    DataFolder m_folder;
    CommitStore m_commits{m_context, m_folder.clusterFolder(), [this] { return segmentedOnDisk(); }};
    InternalLog m_transactionLog{m_context, m_folder.clusterFolder(), transactionsTopicName, m_commits, {}};
    InternalLog m_shareStateLog{m_context, m_folder.clusterFolder(), shareStateTopicName, m_commits, {}};
    const std::array<InternalLog*, 3> m_internalLogs{&m_commits.log(), &m_transactionLog, &m_shareStateLog};
    ByName m_topics;                          ///< Shared, because a task or a request that waits may outlive its topic.
    std::multiset<std::string> m_folderNames; ///< Of those topics, in lower case.
    std::map<TopicId, std::string> m_namesById;
    std::int64_t m_revision = 0;
    TimestampMs m_lastCreated = 0;
};

} // namespace minikafka
