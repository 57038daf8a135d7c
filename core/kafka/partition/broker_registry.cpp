#include "core/kafka/partition/broker_registry.h"

#include "core/kafka/partition/state_file.h"

#include <numeric>

namespace minikafka {

Result<void> BrokerRegistry::load()
{
    const auto file = loadStateFile(m_disk, m_file);
    if (!file)
        return file.error().code == ErrorCode::NotFound ? Result<void>{} : fail(file.error());

    std::vector<BrokerInfo> found;
    for (const json::Tree& entry : json::elementsOf(json::memberOf(*file, "brokers"))) {
        const auto id = numberIn(entry, "id", 1, maxBrokers);
        if (!id)
            return fail(ErrorCode::Corrupt, "Each id in brokers.json must be from 1 to ", maxBrokers, ".");
        const Milliseconds delay(numberIn(entry, "delay_ms", 0, BrokerInfo::longestDelay.count()).value_or(0));
        found.push_back({static_cast<int>(*id), json::memberOf(entry, "stopped") == true,
                         json::memberOf(entry, "paused") == true, delay});
    }
    for (const BrokerInfo& broker : found)
        include(broker.id) = broker;
    return {};
}

Result<void> BrokerRegistry::change(const BrokerInfo& broker)
{
    const std::vector<BrokerInfo> before = m_brokers;
    include(broker.id) = broker;

    json::TreeArray list;
    for (const BrokerInfo& it : m_brokers)
        list.push_back(json::TreeObject{
            {"id", it.id}, {"stopped", it.isStopped}, {"paused", it.isPaused}, {"delay_ms", it.delay.count()}});
    auto stored = storeStateFile(m_disk, m_file, {{"brokers", list}}, Durability::Synced);
    if (!stored)
        m_brokers = before;
    return stored;
}

BrokerInfo& BrokerRegistry::include(int id)
{
    while (count() < id)
        m_brokers.push_back({count() + 1});
    return m_brokers.at(static_cast<std::size_t>(id) - 1);
}

BrokerSet BrokerRegistry::running() const
{
    BrokerSet running;
    for (const BrokerInfo& broker : m_brokers) {
        if (!broker.isStopped)
            running.add(broker.id);
    }
    return running;
}

std::vector<Assignment> BrokerRegistry::place(std::vector<Assignment> placed, int partitions, int replicas,
                                              std::span<const Assignment> others) const
{
    // A single replica must be on a running broker. One of several replicas may be on a stopped one, and catch up.
    std::vector<int> candidates = running().list();
    if (replicas > 1 || candidates.empty()) {
        candidates.resize(static_cast<std::size_t>(std::max(count(), replicas)));
        std::iota(candidates.begin(), candidates.end(), 1);
    }

    const auto burden = [&](int broker) {
        const auto isLike = [&](const Assignment& it) { return it[0] == broker && (it.size() > 1) == (replicas > 1); };
        return std::pair(broker <= count() && at(broker).isStopped, std::ranges::count_if(others, isLike));
    };
    const auto first = placed.empty() ? std::ranges::min_element(candidates, {}, burden)
                                      : std::ranges::upper_bound(candidates, placed.back().front());
    for (auto turn = static_cast<std::size_t>(first - candidates.begin()); std::ssize(placed) < partitions; ++turn) {
        for (std::size_t index = turn; int& broker : placed.emplace_back(static_cast<std::size_t>(replicas)))
            broker = candidates[index++ % candidates.size()];
    }
    return placed;
}

} // namespace minikafka
