// A topic in Kafka's own format. Its topic.json holds the settings, and says which brokers hold each partition. This
// class keeps its list of partitions equal to that file, whether a request changes the file or somebody edits it.
//
// The commits are not in the topic's folder. They are records in __consumer_offsets (commit_store.h).
#pragma once

#include "core/kafka/partition/segmented_partition.h"
#include "core/kafka/partition/topic.h"

namespace minikafka {

class SegmentedTopic final : public Topic {
public:
    /// Reads the files.
    SegmentedTopic(BrokerContext& context, const Path& folder, bool mayRepair, CommitStorage& commits);

    Result<void> alter(const TopicOptions& change, Origin origin) override;
    Result<void> beginMove(int partition, const Assignment& target) override;
    Result<void> endMove(int partition, const Assignment& kept) override;
    Result<void> markForDeletion() override;
    void retire() override { std::ranges::for_each(m_segmented, &SegmentedPartition::retire); }
    /// Takes the topic offline until the next start.
    void goOffline(const Error& cause);

private:
    bool refreshSettings() override;
    /// Reads topic.json, and matches the partitions to it.
    Result<void> readSettings();
    void readSettingsOrGoOffline();
    /// A topic that is being served keeps its old settings if the new file has a mistake.
    void readEditedSettings();
    void matchPartitions(const std::vector<ReplicaPlacement>& wanted, const std::optional<Error>& topicError = {});
    [[nodiscard]] std::shared_ptr<SegmentedPartition> makePartition(int number,
                                                                    const ReplicaPlacement& placement) const;
    [[nodiscard]] std::vector<ReplicaPlacement> placements() const;
    Result<void> store(const TopicSettings& wantedSettings, const std::vector<ReplicaPlacement>& wanted);

    Result<void> addPartitions(int count, const std::vector<Assignment>& chosen);
    Result<void> grow(const std::vector<ReplicaPlacement>& wanted);
    Result<void> changeSettings(const SettingChanges& changes, const TopicSettings& changed, Origin origin);

    BrokerContext& m_context;
    CommitStorage& m_commits;
    bool m_mayRepair;
    Path m_settingsPath = folder() / settingsFileName;
    FileState m_knownSettings;
    TimestampMs m_created = 0;
    bool m_hasSettings = false;
    std::vector<std::shared_ptr<SegmentedPartition>> m_segmented; ///< The same objects as partitions().
};

} // namespace minikafka
