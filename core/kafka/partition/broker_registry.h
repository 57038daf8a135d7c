// The brokers of this cluster, and which of them a class has stopped, paused or slowed. It is kept in
// @cluster/brokers.json, so that a restart of the app finds them as they were. With no such file there is one broker.
//
//     {"format_version": 1, "brokers": [{"id": 1}, {"id": 2, "stopped": true}, {"id": 3, "delay_ms": 3000}]}
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/api/replication.h"

namespace minikafka {

class BrokerRegistry {
public:
    BrokerRegistry(FileSystem& disk, Path file) : m_disk(disk), m_file(std::move(file)) {}

    /// If this fails, all brokers run.
    Result<void> load();
    /// Nothing changes unless it can be stored.
    Result<void> change(const BrokerInfo& broker);
    /// A topic names this broker, so it exists, and so do those before it.
    void include(int id);

    [[nodiscard]] const std::vector<BrokerInfo>& brokers() const { return m_brokers; }
    [[nodiscard]] int count() const { return static_cast<int>(m_brokers.size()); }
    [[nodiscard]] const BrokerInfo& at(int id) const { return m_brokers.at(static_cast<std::size_t>(id) - 1); }
    [[nodiscard]] BrokerSet running() const;

private:
    FileSystem& m_disk;
    Path m_file;
    std::vector<BrokerInfo> m_brokers{BrokerInfo{}};
};

} // namespace minikafka
