// The numbered brokers: stopping, starting, pausing and slowing them. After each change, every partition on that broker
// decides again who leads it, by the rules in api/controller.h.
#pragma once

#include "core/kafka/api/admin.h"
#include "core/kafka/broker/replica_manager.h"

namespace minikafka {

class Controller final : public Faults {
public:
    Controller(BrokerContext& context, LogManager& logs, ReplicaManager& replicas);

    void actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply) override;
    void configureBrokers(Caller caller, const ReplicationSettings& settings, Reply<void> reply) override;
    [[nodiscard]] std::int64_t newProducerId();

private:
    BrokerContext& m_context;
    LogManager& m_logs;
    ReplicaManager& m_replicas;
    std::int64_t m_lastProducerId = 0;
};

} // namespace minikafka
