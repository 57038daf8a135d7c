// A topic in the segments format:
//
//     orders/topic.json               its settings
//     orders/broker-1/orders-0/       partition 0, just as a Kafka broker would keep it
//     orders/broker-1/orders-1/       and so on
//     orders/broker-2/orders-0/       a copy of partition 0, if the topic has replicas (replicas/replica_set.h)
//
// Its commits are not here. They are records in __consumer_offsets (commit_store.h), which is one of these too.
#pragma once

#include "core/kafka/broker/log_start.h"
#include "core/kafka/broker/topic.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/replication_context.h"

namespace minikafka {

class CommitStore;

class SegmentedTopic final : public Topic {
public:
    /// Where a converted topic goes, and any other while there is only one broker.
    static constexpr int brokerId = 1;
    static constexpr std::string_view brokerFolderName = "broker-1";
    /// Where a conversion builds what becomes the broker's folder.
    static constexpr std::string_view draftFolderName = "broker-1.converting";
    /// What topic.json is called while the topic is being deleted, so that its segments do not look lost.
    static constexpr std::string_view deletionMark = "topic.json.being-deleted";

    [[nodiscard]] static Path partitionFolder(const Path& brokerFolder, const std::string& topic, int number = 0);
    /// Whether the folder holds records in segments, although somebody has removed its topic.json.
    [[nodiscard]] static bool hasLostItsSettings(FileSystem& disk, const Path& folder);
    static Result<void> createFiles(FileSystem& disk, const Path& folder, const TopicSettings& settings,
                                    const ReportProblem& report, int partitions = 1);
    static Result<void> createFiles(FileSystem& disk, const Path& folder, const TopicSettings& settings,
                                    const ReportProblem& report, const std::vector<Assignment>& assignments);
    /// Segments that no topic.json claims are renamed, to make way for new ones. Fails if that would move a file that
    /// is not ours.
    static Result<void> setOrphansAside(FileSystem& disk, const Path& folder, const ReportProblem& report);
    /// Removes our own files from each partition, and the folders that this empties.
    static Result<void> removeSegments(FileSystem& disk, const Path& brokerFolder);
    /// The same for every broker of a topic, and for its controller.
    static Result<void> removeFilesIn(FileSystem& disk, const Path& folder);

    /// With no `context` there is only broker 1.
    SegmentedTopic(FileSystem& disk, const Path& folder, CommitStore& commits, const EventSink& events,
                   ReplicationContext* context = nullptr);
    /// One of the cluster's own topics, whose settings are fixed and whose partition lies directly in `folder`.
    SegmentedTopic(FileSystem& disk, Path folder, std::string name, TopicSettings settings, CommitStore& commits,
                   const EventSink& events);

    /// Another partition of `first`'s topic.
    SegmentedTopic(const SegmentedTopic& first, int number);

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    Result<void> markForDeletion() override;
    /// A clean stop.
    void close();
    /// Forgets all that is not in the files, as a crash does. Call load() next.
    void crash();
    /// The topic is gone. A chore that still holds it must not touch the files of the next one of its name.
    void retire();
    /// Until the next start.
    void goOffline(const Error& cause);

    /// The log, recovered if that had to wait. Shared, so that a long chore can tell when it has been replaced.
    Result<std::shared_ptr<SegmentedLog>> writableLog();
    /// Null while it cannot be read.
    [[nodiscard]] SegmentedLog* segments() const { return m_log.get(); }
    Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now, Packing packing) override;
    Result<AppendResult> appendPacked(std::string& batch) override;
    /// Stops serving what lies before `offset`, and removes the segments that hold nothing else.
    Result<void> startLogAt(Offset offset);
    Result<void> checkRecords(std::span<const Payload> batch) const override;
    [[nodiscard]] std::int64_t maxMessageBytes() const override { return m_log->config().maxMessageBytes; }
    [[nodiscard]] bool isDueForSync() const override;

    using Topic::committed;
    [[nodiscard]] const CommittedOffsets& committed() const override;
    Result<void> storeChanges(std::span<const CommitChange> changes, Durability durability) override;

    [[nodiscard]] bool isInternal() const { return m_isInternal; }
    [[nodiscard]] const TopicSettings& settings() const { return m_settings; }
    /// If somebody is named as the `origin`, the change is announced, before any election that it brings on.
    Result<void> changeSettings(const SettingChanges& changes, std::optional<Origin> origin = {});
    /// Until there are `count`.
    Result<void> addPartitions(int count);
    Result<void> addReplicas(int count);
    [[nodiscard]] std::span<const std::shared_ptr<Topic>> otherPartitions() const override { return m_others; }
    Result<void> checkLeader() const override;
    [[nodiscard]] ReplicaSet* replicas() const override { return m_replicas.get(); }
    [[nodiscard]] const Assignment& assignment() const { return m_assignment; }
    /// That broker has been stopped, started, paused or slowed.
    void noticeBroker(int id);
    /// Copies that appeared while the app ran are left untouched until somebody acts on them.
    void allowWriting();
    /// A follower's log or, with none named, segments(). Null if that broker is not following.
    [[nodiscard]] std::shared_ptr<SegmentedLog> logOn(std::optional<int> follower) const;
    /// Retention and compaction of that log must stay below this.
    [[nodiscard]] Offset settledEnd(std::optional<int> follower) const;

    [[nodiscard]] PartitionInfo partition() const override;
    [[nodiscard]] TopicInfo info() const override;

    /// The last one that removed anything. It is kept in memory, for the window.
    std::shared_ptr<const CompactionReport> lastCompaction;
    /// Why the last round of cleaning failed, so that it is said only once.
    std::string cleaningTrouble;

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    [[nodiscard]] const std::optional<Error>& logFailure() const override { return m_log->offlineReason(); }
    Result<void> readSettings();
    void refreshSettings();
    /// Hands the settings on, and opens or closes other partitions until there is one for each assignment.
    void matchPartitions(std::span<const Assignment> assignments);
    /// Makes the folders that are new in `wanted`, and then stores it in topic.json.
    Result<void> grow(const std::vector<Assignment>& wanted);
    [[nodiscard]] SegmentedTopic& other(std::size_t index) const;
    Result<void> openLog();
    [[nodiscard]] Path findPartition() const;

    // segmented_topic_replicas.cpp
    Result<void> openReplicas();
    void dropLog();
    /// If it is another, the log is closed.
    void setAssignment(const Assignment& assignment);
    [[nodiscard]] std::vector<Assignment> assignments() const;
    [[nodiscard]] bool isHomeStopped() const;
    void describeReplicas(PartitionInfo& partition) const;
    void recallProducers(ProducerStateManager& producers) override;

    CommitStore& m_commits;
    ReplicationContext* m_context = nullptr;
    Assignment m_assignment{brokerId};
    bool m_isInternal = false;
    bool m_mayRepair = false;
    bool m_isOver = false; ///< It was deleted, or has failed for good.
    TopicSettings m_settings;
    Path m_settingsPath;
    FileState m_knownSettings;
    std::shared_ptr<SegmentedLog> m_log;
    std::shared_ptr<ReplicaSet> m_replicas; ///< It decides which log is `m_log`.
    Partitions m_others;
    LogStart m_logStart{disk(), folder(), number()};
};

} // namespace minikafka
