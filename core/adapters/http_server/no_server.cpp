// Takes the place of server.cpp in a build without HTTP.
#include "core/adapters/http_server/server.h"

namespace minikafka::http {

bool Server::isAvailable()
{
    return false;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps its handlers.
Result<std::unique_ptr<Server>> Server::listen(int, ServerHandlers, ServerOptions)
{
    return fail(ErrorCode::Unavailable, "This build has no HTTP server. Build it again with -DMINIKAFKA_HTTP=ON.");
}

int Server::freePortAfter(int)
{
    return 0;
}

} // namespace minikafka::http
