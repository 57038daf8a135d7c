#include "core/kafka/api/replication.h"

namespace minikafka {

std::optional<Acks> findAcks(std::string_view name)
{
    const std::string plain = trimmed(name) == "-1" ? "all" : lowerCased(trimmed(name));
    const auto* found = std::ranges::find(acksNames, plain);
    return found == acksNames.end() ? std::nullopt : std::optional(static_cast<Acks>(found - acksNames.begin()));
}

std::string_view stateOf(const BrokerInfo& broker)
{
    return broker.isStopped ? "stopped" : broker.isPaused ? "paused" : broker.delay.count() > 0 ? "slow" : "running";
}

std::string brokersText(BrokerSet brokers)
{
    std::string text = brokers.size() == 1 ? "Broker " : "Brokers ";
    for (int left = brokers.size(); const int broker : brokers.list()) {
        --left;
        append(text, broker, left > 1 ? ", " : left == 1 ? " and " : "");
    }
    return text;
}

std::string idsText(const std::vector<int>& brokers)
{
    return brokers.empty() ? "none" : joined(brokers, ", ", std::identity());
}

std::string PartitionAssignment::text() const
{
    std::vector<int> behind = replicas;
    std::erase_if(behind, [&](int broker) { return std::ranges::count(inSync, broker) > 0; });
    return concat(leader ? concat("leader ", *leader) : "no leader", " · ISR [", idsText(inSync), "]",
                  behind.empty() ? "" : " · not in ISR [" + idsText(behind) + "]");
}

} // namespace minikafka
