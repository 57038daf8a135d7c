// The numbered brokers: stopping, starting, pausing and slowing them. After each change, every partition on that broker
// decides again who leads it, by the rules in api/controller.h.
#pragma once

#include "core/kafka/api/admin.h"
#include "core/kafka/broker/replica_manager.h"

namespace minikafka {

class Controller final : public Faults {
public:
    explicit Controller(ReplicaManager& replicas) : m_replicas(replicas) {}

    void actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply) override;
    void configureBrokers(Caller caller, const BrokerSettings& settings, Reply<void> reply) override;
    [[nodiscard]] std::int64_t newProducerId();

private:
    ReplicaManager& m_replicas;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
    std::int64_t m_lastProducerId = 0;
};

} // namespace minikafka
