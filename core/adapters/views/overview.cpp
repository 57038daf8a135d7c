#include "core/adapters/views/overview.h"

#include "core/base/text/text.h"

namespace minikafka {

const TopicOverview* ClusterOverview::find(std::string_view topic) const
{
    const auto found = std::ranges::partition_point(
        topics, [&](const TopicOverview& it) { return NaturalOrder()(it.info.name, topic); });
    return found != topics.end() && found->info.name == topic ? &*found : nullptr;
}

PartitionAssignment assignmentOf(const PartitionInfo& partition)
{
    return partition.assignment ? *partition.assignment
                                : PartitionAssignment{partition.leader, partition.replicas, partition.inSync.list()};
}

ClusterHealth healthOf(std::span<const TopicOverview> topics)
{
    ClusterHealth health;
    for (const auto& [topic, groups] : topics) {
        const auto setting = topic.settings.find("min.insync.replicas");
        const std::int64_t minInSync = setting == topic.settings.end() ? 1 : toInteger(setting->second).value_or(1);
        for (const PartitionInfo& partition : topic.partitions) {
            const auto [leader, replicas, inSync] = assignmentOf(partition);
            ++health.partitions;
            health.reassigning += partition.isBeingReassigned() ? 1 : 0;
            if (partition.assignment ? !leader : partition.isOffline) {
                ++health.offline;
            } else if (replicas.size() > 1) {
                health.underReplicated += std::ssize(inSync) < std::ssize(replicas) - partition.adding.size() ? 1 : 0;
                health.underMinIsr
                    += std::ssize(inSync) < std::min<std::int64_t>(minInSync, std::ssize(replicas)) ? 1 : 0;
                health.notPreferred += leader != replicas.front() ? 1 : 0;
            }
        }
    }
    return health;
}

std::vector<PartitionLag> lagsOf(const ClusterOverview& cluster)
{
    std::vector<PartitionLag> lags;
    for (const auto& [topic, groups] : cluster.topics) {
        for (const GroupInfo& it : groups) {
            const PartitionInfo& log = topic.partitions.at(static_cast<std::size_t>(it.partition));
            if (it.committed && !log.isOffline)
                lags.push_back({it.group, {topic.name, it.partition}, log.lagFrom(*it.committed)});
        }
    }
    return lags;
}

} // namespace minikafka
