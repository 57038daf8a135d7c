// The questions about topics, groups and brokers. None of them changes anything.
#pragma once

#include "core/kafka/api/group_description.h"
#include "core/kafka/api/replication.h"
#include "core/kafka/api/reply.h"
#include "core/kafka/api/share_description.h"
#include "core/kafka/record/batch_rules.h"

namespace minikafka {

struct CommittedResponse {
    PartitionInfo partition;
    std::optional<Offset> committed;
    std::string metadata = {};
    int leaderEpoch = -1;
    /// An open transaction may still change the commit, so a consumer that is about to start there must wait.
    bool isUnstable = false;
};

struct GroupsResponse {
    std::vector<PartitionInfo> partitions;
    std::vector<GroupInfo> groups;                  ///< Sorted by group, and then by partition.
    std::vector<GroupDescription> memberships = {}; ///< One for each group.
};

class ClusterInfo {
public:
    virtual ~ClusterInfo() = default;

    /// Leaves out the internal topics. The other calls do know them.
    virtual void listTopics(Reply<std::vector<TopicInfo>> reply) = 0;
    virtual void describeTopic(const std::string& topic, Reply<TopicInfo> reply) = 0;
    /// Fails with Conflict if the commit may be lost, until the group commits again.
    virtual void committed(Caller caller, const TopicPartition& where, const std::string& group,
                           Reply<CommittedResponse> reply)
        = 0;
    virtual void listGroups(const std::string& topic, Reply<GroupsResponse> reply) = 0;
    /// A cheaper listGroups(). It may leave out the memberships, and every group but `group`.
    virtual void groupOffsets(const std::string& topic, const std::optional<std::string>& /*group*/,
                              Reply<GroupsResponse> reply)
    {
        listGroups(topic, std::move(reply));
    }

    // These answer from what was last seen, like a client's cache of metadata.

    /// 0 for a topic that is not known.
    [[nodiscard]] virtual int partitionCount(const std::string& topic) const = 0;
    /// The most replicas that a partition of the topic has. 1 for a real cluster, whose own library does the waiting
    /// for replicas.
    [[nodiscard]] virtual int replicaCount(const std::string& /*topic*/) const { return 1; }
    [[nodiscard]] virtual BatchRules batchRulesOf(const TopicPartition& where) const = 0;
    [[nodiscard]] virtual GroupDescription describeGroup(const std::string& group) const = 0;
    [[nodiscard]] virtual BrokersResponse describeBrokers() const = 0;
    /// Empty if the partition has only one replica, or if the cluster does not show the logs of its replicas.
    [[nodiscard]] virtual std::vector<ReplicaInfo> describeReplicas(const TopicPartition&) const { return {}; }
    /// The share groups that read the topic. We cannot see those of a real cluster.
    [[nodiscard]] virtual std::set<std::string> shareGroupsOn(const std::string& /*topic*/) const { return {}; }
    /// The group's members and partitions on that topic, or on all topics if `topic` is empty. Nothing, if there is no
    /// such share group.
    [[nodiscard]] virtual std::optional<ShareGroupInfo> describeShareGroup(const std::string& /*group*/,
                                                                           const std::string& /*topic*/) const
    {
        return {};
    }
};

} // namespace minikafka
