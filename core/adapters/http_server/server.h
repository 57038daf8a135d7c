// The HTTP port. Create the server on the thread that owns the cluster.
#pragma once

#include "core/adapters/http/message.h"
#include "core/base/io/clock.h"

#include <memory>
#include <vector>

namespace minikafka::http {

struct ServerOptions {
    std::size_t maxConnections = 2'000;
    Milliseconds requestTimeout{30'000}; ///< From the first byte of a request to its last.
    Milliseconds idleTimeout{120'000};   ///< Between requests, or until a client reads its response.
};

struct ServerHandlers {
    std::function<void(const Request&, Respond)> serve;
    /// Called for each error response, with the request's method and target (if they were read) and the cause.
    std::function<void(std::string request, std::string cause)> refused;
    /// Whether a request for this target cannot be served yet. It is then tried again a little later.
    std::function<bool(std::string_view target)> mustWait = [](std::string_view) { return false; };
};

/// Destroying it closes the port and every connection.
class Server {
public:
    /// Whether this build has an HTTP server at all.
    [[nodiscard]] static bool isAvailable();
    /// Listens on 127.0.0.1. Port 0 picks a free port. A port that is in use fails with Locked.
    static Result<std::unique_ptr<Server>> listen(int port, ServerHandlers handlers, ServerOptions options = {});
    /// The first port after `taken` that is free at this moment, or 0.
    [[nodiscard]] static int freePortAfter(int taken);

    virtual ~Server() = default;
    [[nodiscard]] virtual int port() const = 0;
    /// Also listens on the same port at exactly these addresses. A client that connects to one of them is a guest, and
    /// is disconnected when that address is closed. Returns the addresses that it could open, and fails if it could
    /// open none.
    virtual Result<std::vector<std::string>> welcomeGuestsAt(const std::vector<std::string>& addresses) = 0;
};

} // namespace minikafka::http
