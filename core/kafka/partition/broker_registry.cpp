#include "core/kafka/partition/broker_registry.h"

#include "core/base/io/files.h"
#include "core/base/text/text.h"
#include "core/kafka/partition/state_file.h"

namespace minikafka {

Result<void> BrokerRegistry::load()
{
    const auto file = StateFile::load(m_disk, m_file);
    if (!file)
        return file.error().code == ErrorCode::NotFound ? Result<void>{} : fail(file.error());

    std::vector<BrokerInfo> found;
    for (const StateFile& entry : file->objects("brokers")) {
        const auto id = entry.number("id", 1, maxBrokers);
        if (!id)
            return fail(ErrorCode::Corrupt, concat("Each id in brokers.json must be from 1 to ", maxBrokers, "."));
        found.push_back({static_cast<int>(*id), entry.isTrue("stopped"), entry.isTrue("paused"),
                         Milliseconds(entry.number("delay_ms", 0, BrokerInfo::longestDelay.count()).value_or(0))});
    }
    for (const BrokerInfo& broker : found) {
        include(broker.id);
        m_brokers.at(static_cast<std::size_t>(broker.id) - 1) = broker;
    }
    return {};
}

Result<void> BrokerRegistry::change(const BrokerInfo& broker)
{
    const std::vector<BrokerInfo> before = m_brokers;
    include(broker.id);
    m_brokers.at(static_cast<std::size_t>(broker.id) - 1) = broker;

    json::TreeArray list;
    for (const BrokerInfo& it : m_brokers)
        list.push_back(json::TreeObject{
            {"id", it.id}, {"stopped", it.isStopped}, {"paused", it.isPaused}, {"delay_ms", it.delay.count()}});
    auto stored = StateFile::store(m_disk, m_file, {{"brokers", list}}, Durability::Synced);
    if (!stored)
        m_brokers = before;
    return stored;
}

void BrokerRegistry::include(int id)
{
    while (count() < id)
        m_brokers.push_back({count() + 1});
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

} // namespace minikafka
