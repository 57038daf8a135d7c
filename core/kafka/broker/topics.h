// The topics in a data folder: finding, creating and deleting them. The folder is the only list of topics that there
// is, so one that is copied into it, or removed from it, comes and goes here too.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/broker/commit_store.h"
#include "core/kafka/broker/data_folder.h"
#include "core/kafka/broker/plain_topic.h"

namespace minikafka {

class Topics {
public:
    using ByName = std::map<std::string, std::shared_ptr<Topic>, std::less<>>;

    /// Loads every topic in the folder. Followers go by `pacedClock`, if there is one.
    Topics(FileSystem& disk, Clock& clock, DataFolder folder, Durability durability, const EventSink& events,
           Clock* pacedClock = nullptr, ReplicationSettings replication = {});

    /// The topic, up to date with its files, though perhaps offline.
    Result<std::shared_ptr<Topic>> find(const std::string& name, Caller caller = {},
                                        Needs needs = Needs::LogAndCommits);
    /// One of its partitions, which must be online.
    Result<std::shared_ptr<Topic>> findOnline(const TopicPartition& where, Caller caller = {},
                                              Needs needs = Needs::LogAndCommits);
    /// The same, and its broker must be running.
    Result<std::shared_ptr<Topic>> findServed(const TopicPartition& where, Caller caller, Needs needs);
    /// All of them. Those whose files cannot be read are there too, unless that is all of them.
    Result<Partitions> findPartitions(const std::string& name);
    /// For a topic that is to have `count` partitions, and has `existing`.
    Result<void> checkRoomFor(int count, int existing) const;
    /// There must be no such topic yet.
    Result<std::shared_ptr<Topic>> create(const std::string& name, const TopicOptions& options, Origin origin);
    /// A plain topic's folder has been given its topic.json.
    std::shared_ptr<SegmentedTopic> adoptConverted(const std::string& name);
    Result<void> remove(const std::string& name, Origin origin);

    /// Notices topic folders that have appeared or vanished.
    void rescan();
    /// Without __consumer_offsets.
    [[nodiscard]] const ByName& all() const { return m_topics; }
    [[nodiscard]] Partitions allPartitions() const;
    /// With it, and one for each partition.
    [[nodiscard]] std::vector<std::shared_ptr<SegmentedTopic>> segmented() const;
    /// As it was last seen. Null if there is no such topic.
    [[nodiscard]] std::shared_ptr<Topic> known(const std::string& name) const;
    [[nodiscard]] std::shared_ptr<Topic> knownPartition(const TopicPartition& where) const;
    [[nodiscard]] CommitStore& commits() { return m_commits; }
    [[nodiscard]] ReplicationContext& replication() { return m_replication; }
    [[nodiscard]] const ReplicationContext& replication() const { return m_replication; }
    [[nodiscard]] const DataFolder& folder() const { return m_folder; }

private:
    [[nodiscard]] bool isTopicFolder(const std::string& name) const;
    [[nodiscard]] bool holdsSegments(const std::string& name) const;
    /// The partitions whose commits are in __consumer_offsets. It is asked before the topics are loaded.
    [[nodiscard]] std::vector<TopicPartition> segmentedOnDisk() const;
    /// Removes what is left of a topic that is marked for deletion. It does nothing in any other folder.
    Result<void> finishDeletion(const std::string& name);
    void adoptNewFolders(const std::vector<std::string>& names, event::TopicLoaded::Cause cause);
    Result<void> createSegmented(const Path& folder, const TopicOptions& options);
    std::shared_ptr<Topic> load(const std::string& name, bool mayRepair);
    void forget(const std::string& name, Origin origin);

    FileSystem& m_disk;
    DataFolder m_folder;
    Durability m_durability;
    const EventSink& m_events;
    CommitStore m_commits;
    ReplicationContext m_replication;
    ByName m_topics; ///< Shared, because a request that waits for a sync may outlast its topic.
};

} // namespace minikafka
