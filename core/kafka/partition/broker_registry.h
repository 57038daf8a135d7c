// The brokers of this cluster, and which of them a user has stopped, paused or slowed. The list is kept in
// @cluster/brokers.json, so it survives a restart of the app. Without that file there is one broker.
//
//     {"format_version": 1, "brokers": [{"id": 1}, {"id": 2, "stopped": true}, {"id": 3, "delay_ms": 3000}]}
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/api/replication.h"

namespace minikafka {

class BrokerRegistry {
public:
    BrokerRegistry(FileSystem& disk, Path file) : m_disk(disk), m_file(std::move(file)) {}

    /// If loading fails, every broker counts as running.
    Result<void> load();
    /// If the file cannot be written, the broker's state does not change.
    Result<void> change(const BrokerInfo& broker);
    /// Adds broker `id`, and all brokers with lower ids. Call this when a topic has a replica on that broker.
    BrokerInfo& include(int id);

    [[nodiscard]] const std::vector<BrokerInfo>& brokers() const { return m_brokers; }
    [[nodiscard]] int count() const { return static_cast<int>(m_brokers.size()); }
    [[nodiscard]] const BrokerInfo& at(int id) const { return m_brokers.at(static_cast<std::size_t>(id) - 1); }
    [[nodiscard]] BrokerSet running() const;

    /// Chooses the brokers for new partitions, until `placed` has `partitions` of them. Each partition starts at the
    /// next broker, so that the leaders are spread out. A topic's first partition is led by the running broker that is
    /// the preferred leader of the fewest `others`. If the cluster has fewer brokers than `replicas`, more are assumed.
    [[nodiscard]] std::vector<Assignment> place(std::vector<Assignment> placed, int partitions, int replicas,
                                                std::span<const Assignment> others = {}) const;

private:
    FileSystem& m_disk;
    Path m_file;
    std::vector<BrokerInfo> m_brokers{BrokerInfo{}};
};

} // namespace minikafka
