#include "core/kafka/api/partition_assignment.h"

#include "core/base/text/text.h"

#include <algorithm>

namespace minikafka {

std::string idsText(const std::vector<int>& brokers)
{
    std::string text;
    for (const int broker : brokers)
        append(text, text.empty() ? "" : ", ", broker);
    return text.empty() ? "none" : text;
}

std::string PartitionAssignment::text() const
{
    std::vector<int> behind = replicas;
    std::erase_if(behind, [&](int broker) { return std::ranges::count(inSync, broker) > 0; });
    return concat(leader ? concat("leader ", *leader) : "no leader", " · in sync [", idsText(inSync), "]",
                  behind.empty() ? "" : " · not in sync [" + idsText(behind) + "]");
}

} // namespace minikafka
