// A Kafka cluster: our own broker, or a real one. It is a few small interfaces together. A class that needs only one of
// them should take only that one.
#pragma once

#include "core/kafka/api/admin.h"
#include "core/kafka/api/client.h"
#include "core/kafka/api/cluster_info.h"
#include "core/kafka/api/share_protocol.h"

namespace minikafka {

class Cluster : public Client, public Admin, public ClusterInfo {
public:
    // Each of these is null if the cluster does not offer it.
    [[nodiscard]] virtual GroupProtocol* groupProtocol() = 0;
    [[nodiscard]] virtual TransactionProtocol* transactionProtocol() = 0;
    [[nodiscard]] virtual ShareProtocol* shareProtocol() = 0;
    [[nodiscard]] virtual PartitionAdmin* partitionAdmin() = 0;
    [[nodiscard]] virtual Faults* faults() = 0;

    /// Answers every request that still waits. Call it before the clients that wait are destroyed.
    virtual void finishWaitingRequests() = 0;
};

/// What a producer or a consumer works with.
struct ClientContext {
    Cluster& cluster;
    Clock& clock;
    const EventSink& events;
};

} // namespace minikafka
