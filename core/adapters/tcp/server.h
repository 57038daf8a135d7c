// The Kafka ports: one for each running broker, counting up from a first port. Create it on the broker's thread.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/io/result.h"
#include "core/kafka/api/broker_set.h"
#include "core/kafka/protocol/peer.h"

#include <memory>

namespace minikafka::wire {

struct ServerOptions {
    std::size_t maxConnections = 1'000;
    std::int64_t maxRequestBytes = std::int64_t(100) << 20;    ///< Kafka's `socket.request.max.bytes`.
    std::int64_t maxGuestRequestBytes = std::int64_t(2) << 20; ///< A client sends up to 1 MiB by default.
    /// The limit for all connections together. It counts incomplete requests, and responses that have not been read.
    std::int64_t maxBufferedBytes = std::int64_t(256) << 20;
    Milliseconds requestTimeout{30'000}; ///< The time allowed to send a whole request, or to read a response.
    Milliseconds idleTimeout{600'000};   ///< Kafka's `connections.max.idle.ms`.
};

struct ServerHandlers {
    std::function<void(const std::shared_ptr<Peer>&, std::string_view request, Deliver)> serve;
    std::function<void(std::string what, std::string cause)> refused;
    std::function<BrokerSet()> runningBrokers;
    std::function<void()> peerLeft = [] {};
    /// Checks the login of a client that has connected to one of the guests' addresses.
    std::function<Result<std::shared_ptr<User>>(const std::string& name, const std::string& password,
                                                const std::string& address)>
        logIn = {};
};

/// Destroying it closes the ports and every connection.
class Server {
public:
    /// Listens at 127.0.0.1. Port 0 picks a free port. Fails with Locked if the port is in use.
    static Result<std::unique_ptr<Server>> listen(int port, ServerHandlers handlers, ServerOptions options = {});
    /// Returns a free port above `taken` that is followed by enough free ports for the other brokers, or 0 if none.
    [[nodiscard]] static int freePortAfter(int taken);

    virtual ~Server() = default;
    /// The port of broker 1.
    [[nodiscard]] virtual int port() const = 0;
    /// Opens the ports of brokers that have started. Closes the ports and connections of brokers that have stopped.
    virtual void followBrokers() = 0;
    /// Listens at these addresses too. A client that connects there must log in. An address that is no longer in the
    /// list is closed, with its connections.
    virtual void welcomeGuestsAt(const std::vector<std::string>& addresses) = 0;
    virtual void dropConnections() = 0;
};

} // namespace minikafka::wire
