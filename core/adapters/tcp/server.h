// The Kafka ports: one for each running broker, from a first port upward. Make it on the thread that owns the broker.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/io/result.h"
#include "core/kafka/api/broker_set.h"
#include "core/kafka/protocol/peer.h"

namespace minikafka::wire {

struct ServerOptions {
    std::size_t maxConnections = 1'000;
    std::int64_t maxRequestBytes = std::int64_t(16) << 20;
    /// For all connections together: requests that are still arriving, and answers that have not been read.
    std::int64_t maxBufferedBytes = std::int64_t(128) << 20;
    Milliseconds requestTimeout{30'000}; ///< For a request to arrive whole, and for its answer to be taken.
    Milliseconds idleTimeout{600'000};   ///< Kafka's `connections.max.idle.ms`.
    std::string host = "127.0.0.1";      ///< Any other lets in whoever can reach it: the protocol here has no password.
};

struct ServerHandlers {
    std::function<void(const std::shared_ptr<Peer>&, std::string_view request, Deliver)> serve;
    std::function<void(std::string what, std::string cause)> refused;
    std::function<BrokerSet()> runningBrokers;
    std::function<void()> peerLeft = [] {};
};

/// Destroying it closes the ports and every connection.
class Server {
public:
    /// Port 0 picks a free one; a port that is taken fails with Locked.
    static Result<std::unique_ptr<Server>> listen(int port, ServerHandlers handlers, ServerOptions options = {});
    /// A port above `taken` that is free at this moment, with room for the other brokers after it. Or 0.
    [[nodiscard]] static int freePortAfter(int taken);

    virtual ~Server() = default;
    /// Broker 1's.
    [[nodiscard]] virtual int port() const = 0;
    /// Opens the ports of brokers that have started, and closes those of the stopped, with their connections.
    virtual void followBrokers() = 0;
    virtual void dropConnections() = 0;
};

} // namespace minikafka::wire
