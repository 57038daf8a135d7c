// The last snapshot, and the questions that panels ask about it. No answer here depends on what the user has selected.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "core/teaching/lessons/lesson.h"

#include <QString>

namespace minikafka::ui {

class SnapshotModel {
public:
    [[nodiscard]] const Snapshot& snapshot() const { return *m_snapshot; }
    [[nodiscard]] const ClusterFeatures& features() const { return m_snapshot->features; }
    /// The part of the snapshot that shows the topic on stage. It is the answer to the window's first view.
    [[nodiscard]] const ViewSnapshot& shown() const;

    /// The topic on stage, or null.
    [[nodiscard]] const TopicSnapshot* topic() const { return shown().topic ? &*shown().topic : nullptr; }
    [[nodiscard]] std::string topicName() const { return topic() ? topic()->info.name : std::string(); }
    /// The partition that the snapshot shows. For a moment after a click, it is not yet the selected one.
    [[nodiscard]] PartitionInfo partition() const { return topic() ? topic()->log() : PartitionInfo{}; }
    [[nodiscard]] int partitionCount() const { return topic() ? static_cast<int>(topic()->info.partitions.size()) : 0; }
    [[nodiscard]] bool hasSegments() const { return topic() && topic()->info.isSegmented(); }
    /// Whether the partition has several replicas.
    [[nodiscard]] bool hasReplicas() const { return topic() && !topic()->replicas.empty(); }
    /// Replicas that have no leader still count as usable: a class learns from seeing them, and from a refused write.
    [[nodiscard]] bool isTopicUsable() const { return topic() && (!topic()->info.offlineReason || hasReplicas()); }
    /// Whether there is a topic on stage, other than the broker's own __consumer_offsets.
    [[nodiscard]] bool isUsersTopic() const { return topic() && !topic()->info.isInternal; }
    /// Whether there is more to see than one log: several partitions, or a group with members.
    [[nodiscard]] bool hasBoard() const;
    /// Whether a share group reads the topic on stage.
    [[nodiscard]] bool hasQueues() const { return shown().queue.has_value(); }
    /// Null if the group does not read the topic on stage.
    [[nodiscard]] const Lane* findLane(const std::string& group) const;

    /// The current step of the open lesson, or null.
    [[nodiscard]] const LessonStep* lessonStep() const;
    /// Whether a number, such as "lag", must be hidden because it is the answer to the lesson's question.
    [[nodiscard]] bool hides(std::string_view number) const;

    /// What the stage says while it has no topic, or the topic is offline.
    [[nodiscard]] QString whyNoPicture() const;
    /// Names what an open sandbox hides: "your data folder" or "the real cluster".
    [[nodiscard]] QString behindSandbox() const
    {
        return m_snapshot->sandbox && m_snapshot->sandbox->coversCluster ? "the real cluster" : "your data folder";
    }

protected:
    SnapshotPtr m_snapshot = std::make_shared<const Snapshot>();
};

[[nodiscard]] inline bool hasTopic(const Snapshot& snapshot, const std::string& name)
{
    return std::ranges::find(snapshot.topics, name, &TopicInfo::name) != snapshot.topics.end();
}

} // namespace minikafka::ui
