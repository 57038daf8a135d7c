#include "core/kafka/topics/placement.h"

#include "core/base/text/text.h"

#include <algorithm>
#include <numeric>

namespace minikafka {

Result<void> checkReplicaCount(int replicas)
{
    if (replicas >= 1 && replicas <= maxBrokers)
        return {};
    return fail(ErrorCode::InvalidArgument,
                concat("A partition has 1 to ", maxBrokers, " replicas, since that is the limit of brokers."));
}

std::vector<Assignment> placePartitions(const BrokerRegistry& registry, std::vector<Assignment> placed, int partitions,
                                        int replicas, std::span<const Assignment> others)
{
    // A single replica must be on a running broker. One of several replicas may be on a stopped one, and catch up.
    std::vector<int> brokers = registry.running().list();
    if (replicas > 1 || brokers.empty()) {
        brokers.resize(static_cast<std::size_t>(std::max(registry.count(), replicas)));
        std::iota(brokers.begin(), brokers.end(), 1);
    }

    const auto burden = [&](int broker) {
        const auto isLike = [&](const Assignment& it) { return it[0] == broker && (it.size() > 1) == (replicas > 1); };
        return std::pair(broker <= registry.count() && registry.at(broker).isStopped,
                         std::ranges::count_if(others, isLike));
    };
    const auto first = placed.empty() ? std::ranges::min_element(brokers, {}, burden)
                                      : std::ranges::upper_bound(brokers, placed.back().front());
    for (auto turn = static_cast<int>(first - brokers.begin()); std::ssize(placed) < partitions; ++turn)
        placed.push_back(controller::place(brokers, turn, replicas));
    return placed;
}

} // namespace minikafka
