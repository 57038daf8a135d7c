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

Result<Assignment> parseAssignment(std::string_view typed)
{
    std::string text(typed);
    std::ranges::replace_if(
        text, [](char c) { return c == ';' || c == '[' || c == ']' || (c >= '\t' && c <= ' '); }, ',');
    Assignment brokers;
    for (const std::string& part : splitAt(text, ',')) {
        if (const auto id = toInteger(part); id >= 1 && id <= maxBrokers)
            brokers.push_back(static_cast<int>(*id));
        else if (!part.empty())
            return refuse("A broker is a number from 1 to ", maxBrokers, ", and \"", shortened(part, 20),
                          "\" is not. Write a list like 2,3,4.");
    }
    return brokers.empty() ? refuse("Name at least one broker, as in 2,3,4.") : Result<Assignment>(brokers);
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
