#include "core/kafka/partition/topic.h"

#include <algorithm>

namespace minikafka {

bool Topic::refresh(Needs needs, int number)
{
    if (!refreshSettings())
        return false;
    return needs == Needs::Settings || (partition(number) ? partition(number) : partition(0))->refresh(needs);
}

void Topic::setSettings(TopicSettings settings)
{
    const LogConfig config(settings);
    m_rules = {config.maxMessageBytes, config.compacts, config.compression};
    m_settings = std::move(settings);
}

TopicInfo Topic::info() const
{
    TopicInfo info{m_name, m_kind == Kind::Plain ? "plain" : "segments", {}, {}, m_settings, isInternal()};
    for (const auto& it : m_partitions)
        info.partitions.push_back(it->info());
    // A topic is offline only if all of its partitions are.
    const bool isOffline = std::ranges::all_of(info.partitions, &PartitionInfo::isOffline);
    if (const auto served = isOffline ? m_partitions.front()->checkLeader() : Result<void>{}; !served)
        info.offlineReason = served.error().message;
    return info;
}

} // namespace minikafka
