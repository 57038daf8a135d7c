// The requests that concern committed offsets. A commit is all that a broker remembers of a group's progress.
#pragma once

#include "core/kafka/api/cluster_info.h"
#include "core/kafka/broker/replica_manager.h"
#include "core/kafka/group/group_coordinator.h"

namespace minikafka {

class OffsetManager {
public:
    OffsetManager(ReplicaManager& replicas, GroupCoordinator& groups) : m_replicas(replicas), m_coordinator(groups) {}

    void commit(Caller caller, CommitRequest request, Reply<void> reply);
    /// Writes the marker to __consumer_offsets. That makes the producer's pending commits count, or drops them.
    Result<void> endTransaction(Origin origin, const TransactionMarker& marker);

    Result<CommittedResponse> committed(Caller caller, const TopicPartition& where, const std::string& group);

    Result<GroupsResponse> listGroups(const std::string& topic);
    Result<GroupsResponse> groupOffsets(const std::string& topic, const std::optional<std::string>& group);
    /// Sorted by group, and then by partition. It includes a group that has members but no commit yet.
    [[nodiscard]] std::vector<GroupInfo> groupsOn(const Partitions& partitions) const;
    /// The same, for a caller that already knows which groups have members on the topic.
    [[nodiscard]] std::vector<GroupInfo> groupsOn(const Partitions& partitions,
                                                  std::span<const std::string> subscribers) const;
    /// The groups that have a commit, or have had a member.
    [[nodiscard]] std::set<std::string> groupNames() const;
    [[nodiscard]] std::set<TopicPartition> partitionsCommittedBy(const std::string& group) const;

    /// Deletes a group's commit on one partition.
    void deleteCommit(Caller caller, const TopicPartition& where, const std::string& group, const Reply<void>& reply);
    /// Deletes its commits on one topic.
    void deleteGroupOn(Caller caller, const std::string& topic, const std::string& group, const Reply<void>& reply);
    /// Deletes its commits on every topic. Fails with Conflict while the group has members.
    void deleteGroup(Caller caller, const std::string& group, Reply<void> reply);

private:
    Result<void> checkConsumerGroupName(const std::string& group) const;
    Result<void> checkRoomForGroup(Partition& partition, const std::string& group) const;

    ReplicaManager& m_replicas;
    GroupCoordinator& m_coordinator;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
};

} // namespace minikafka
