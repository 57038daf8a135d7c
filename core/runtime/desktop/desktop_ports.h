// Ports that are real sockets. They outlive the workspace's session, and serve whichever session is open.
#pragma once

#include "core/adapters/http_server/server.h"
#include "core/adapters/tcp/server.h"
#include "core/runtime/desktop/class_share.h"
#include "core/runtime/workspace.h"

namespace minikafka {

struct PortOptions {
    http::ServerOptions http = {};
    wire::ServerOptions kafka = {};
    ShareOptions share = {};
};

[[nodiscard]] std::unique_ptr<Ports> makeDesktopPorts(Workspace& workspace, const PortOptions& options);

} // namespace minikafka
