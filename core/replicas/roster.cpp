#include "core/replicas/roster.h"

#include "core/io/files.h"
#include "core/replicas/state_file.h"
#include "core/text/text.h"

namespace minikafka {

Result<void> Roster::load()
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

Result<void> Roster::change(const BrokerInfo& broker)
{
    const std::vector<BrokerInfo> before = m_brokers;
    include(broker.id);
    m_brokers.at(static_cast<std::size_t>(broker.id) - 1) = broker;

    std::string list;
    for (const BrokerInfo& it : m_brokers)
        append(list, list.empty() ? "" : ",", "\n  {\"id\": ", it.id, it.isStopped ? R"(, "stopped": true)" : "",
               it.isPaused ? R"(, "paused": true)" : "",
               it.delay.count() > 0 ? concat(R"(, "delay_ms": )", it.delay.count()) : "", "}");
    auto stored = StateFile::store(m_disk, m_file, concat(R"("brokers": [)", list, "\n]"), Durability::Synced);
    if (!stored)
        m_brokers = before;
    return stored;
}

void Roster::include(int id)
{
    while (count() < id)
        m_brokers.push_back({count() + 1});
}

BrokerSet Roster::running() const
{
    BrokerSet running;
    for (const BrokerInfo& broker : m_brokers) {
        if (!broker.isStopped)
            running.add(broker.id);
    }
    return running;
}

} // namespace minikafka
