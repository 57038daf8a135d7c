// Takes the place of server.cpp where Qt's HTTP Server module is not installed.
#include "core/adapters/http_server/server.h"

namespace minikafka::http {

bool Server::isAvailable()
{
    return false;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps its handlers.
Result<std::unique_ptr<Server>> Server::listen(int, ServerHandlers, ServerOptions)
{
    return fail(ErrorCode::Unavailable, "This build has no HTTP server. Install Qt HTTP Server and build again.");
}

int Server::freePortAfter(int)
{
    return 0;
}

} // namespace minikafka::http
