// The topics in a data folder: finding, creating and deleting them. The folder is the only list of topics that there
// is, so one that is copied into it, or removed from it, comes and goes here too.
#pragma once

#include "core/broker/data_folder.h"
#include "core/broker/plain_topic.h"
#include "core/cluster/cluster.h"

namespace minikafka {

class Topics {
public:
    using ByName = std::map<std::string, std::shared_ptr<PlainTopic>, std::less<>>;

    /// Loads every topic in the folder.
    Topics(FileSystem& disk, DataFolder folder, Durability durability, const EventSink& events);

    /// The topic, up to date with its files, though perhaps offline.
    Result<std::shared_ptr<PlainTopic>> find(const std::string& name, Caller caller = {},
                                             Needs needs = Needs::LogAndCommits);
    /// The same, but it must be online and have that partition.
    Result<std::shared_ptr<PlainTopic>> findOnline(const TopicPartition& where, Caller caller = {},
                                                   Needs needs = Needs::LogAndCommits);
    Result<void> remove(const std::string& name, Origin origin);

    /// Notices topic folders that have appeared or vanished.
    void rescan();
    [[nodiscard]] const ByName& all() const { return m_topics; }
    [[nodiscard]] const DataFolder& folder() const { return m_folder; }

private:
    void adoptNewFolders(const std::vector<std::string>& names, event::TopicLoaded::Cause cause);
    Result<std::shared_ptr<PlainTopic>> create(const std::string& name, Origin origin);
    std::shared_ptr<PlainTopic> load(const std::string& name, bool mayRepair);
    void forget(const std::string& name, Origin origin);

    FileSystem& m_disk;
    DataFolder m_folder;
    Durability m_durability;
    const EventSink& m_events;
    ByName m_topics; ///< Shared, because a request that waits for a sync may outlast its topic.
};

} // namespace minikafka
