// The HTTP port: QHttpServer, behind the one adapter that knows about it. Make it on the thread that owns the cluster.
#pragma once

#include "core/adapters/http/message.h"
#include "core/base/io/clock.h"

#include <memory>
#include <vector>

namespace minikafka::http {

struct ServerOptions {
    std::size_t maxConnections = 2'000;
    Milliseconds requestTimeout{30'000}; ///< For a request to arrive whole, once it has begun.
    Milliseconds idleTimeout{120'000};   ///< Between requests, and for a client to take its response.
};

struct ServerHandlers {
    std::function<void(const Request&, Respond)> serve;
    /// Told of each error response: the request's method and target, if it got that far, and the cause.
    std::function<void(std::string request, std::string cause)> refused;
};

/// Destroying it closes the port and every connection.
class Server {
public:
    /// Whether this build has an HTTP server at all.
    [[nodiscard]] static bool isAvailable();
    /// On 127.0.0.1. Port 0 picks a free one; a port that is taken fails with Locked.
    static Result<std::unique_ptr<Server>> listen(int port, ServerHandlers handlers, ServerOptions options = {});
    /// The first port after `taken` that is free at this moment, or 0.
    [[nodiscard]] static int freePortAfter(int taken);

    virtual ~Server() = default;
    [[nodiscard]] virtual int port() const = 0;
    /// Listens on the same port at these addresses too, and at no others. Whoever comes in there is a guest, and is
    /// hung up on when that address closes. Answers with those that it could open, and fails if that is none of them.
    virtual Result<std::vector<std::string>> welcomeGuestsAt(const std::vector<std::string>& addresses) = 0;
};

} // namespace minikafka::http
