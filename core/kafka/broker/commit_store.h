// Where the commits on topics of segments are kept: in a log, like everything else in Kafka.
//
// A commit is one more record in the compacted topic __consumer_offsets, and a map in memory. Starting up reads that
// log from its beginning, and the last record for each group and partition wins. Compaction keeps it short.
//
// Kafka spreads groups over 50 partitions of this topic, to share the work among brokers. We have one.
#pragma once

#include "core/kafka/broker/commit_log.h"
#include "core/kafka/broker/segmented_topic.h"

namespace minikafka {

class CommitStore {
public:
    CommitStore(
        FileSystem& disk, Clock& clock, Path clusterFolder, const EventSink& events,
        Durability durability = Durability::Written,
        ListPartitions allPartitions = [] { return std::vector<TopicPartition>{}; });

    /// Reads the log, if there is one.
    void load(bool mayRepair);
    /// Catches up with changes to its files.
    void refresh();
    /// Its topic calls this each time before it opens the log. Answers whether that may repair the files: not while
    /// they hold commits that could not be saved from damage yet.
    Result<bool> readLog(bool mayRepair, const ReportProblem& report);
    /// As a crash does.
    void forgetAll();

    /// Fails if the log is there but could not be read. To say "no commit" then would send every group back to the
    /// start.
    Result<void> checkKnown() const;
    [[nodiscard]] const CommittedOffsets& offsetsOn(const std::string& topic, int partition = 0) const;
    Result<void> store(const std::string& topic, std::span<const CommitChange> changes, Durability durability,
                       int partition = 0);
    /// Makes these, on partition 0, the topic's only commits, and syncs.
    Result<void> replace(const std::string& topic, const CommittedOffsets& offsets);

    /// Null until the first commit.
    [[nodiscard]] const std::shared_ptr<SegmentedTopic>& topic() const { return m_topic; }

private:
    Result<void> create();
    void openIfThere();
    Result<void> sync();

    FileSystem& m_disk;
    Clock& m_clock;
    Path m_folder;
    const EventSink& m_events;
    Durability m_durability;
    ListPartitions m_allPartitions;
    std::shared_ptr<SegmentedTopic> m_topic;
    bool m_mayRepair = false;
    bool m_isPathSynced = false;
    bool m_isKnown = false;
    CommitsByPartition m_byPartition;
};

} // namespace minikafka
