// Stores the commits for topics of segments. Like everything else in Kafka, they are kept in a log.
//
// A commit is one more record in the compacted topic __consumer_offsets, and an entry in a map in memory. At the start
// the broker reads that log from its beginning, and the last record for each group and partition wins. Compaction keeps
// the log short.
//
// Kafka spreads the groups over 50 partitions of this topic, to share the work among its brokers. We have one.
#pragma once

#include "core/kafka/group/commit_log.h"
#include "core/kafka/partition/segmented_partition.h"
#include "core/kafka/partition/topic.h"

namespace minikafka {

class CommitStore final : public CommitStorage {
public:
    CommitStore(BrokerContext& context, Path clusterFolder, ListPartitions allPartitions);

    /// Reads the log, if there is one.
    void load(bool mayRepair);

    void refreshCommits() override;
    Result<void> checkReadable() const override;
    [[nodiscard]] const CommittedOffsets& commitsOn(const TopicPartition& where) const override;
    Result<void> storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                              Durability durability) override;
    /// Forgets every commit on the topic, stores `offsets` for its partition 0, and syncs.
    Result<void> replace(const std::string& topic, const CommittedOffsets& offsets);

    /// __consumer_offsets, which can be read like any other topic. Null until the first commit.
    [[nodiscard]] const std::shared_ptr<Topic>& topic() const { return m_topic; }

private:
    class OffsetsPartition;

    void openIfThere();
    Result<void> create();
    /// Returns whether opening the log may repair its files. A repair must wait while they hold unsaved commits.
    Result<bool> readLog(bool mayRepair, const ReportProblem& report);
    void forgetAll();
    Result<void> sync();

    BrokerContext& m_context;
    FileSystem& m_disk = m_context.disk;
    Path m_folder;
    Path m_logFolder = partitionFolderOf(m_folder, offsetsTopicName);
    ListPartitions m_allPartitions;
    std::shared_ptr<SegmentedPartition> m_partition;
    std::shared_ptr<Topic> m_topic;
    bool m_mayRepair = false;
    bool m_isPathSynced = false;
    bool m_isKnown = false; ///< The log has been read.
    CommitsByPartition m_byPartition;
};

} // namespace minikafka
