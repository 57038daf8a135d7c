// From a method and a path to the route that serves them. docs/http.md describes each route.
#pragma once

#include "core/cluster/cluster.h"
#include "core/http/message.h"

namespace minikafka {
class HostedMembers;
}

namespace minikafka::http {

void route(Cluster& cluster, const Request& request, Respond respond, HostedMembers* members = nullptr);

/// Every route, as "GET /topics/{topic}".
[[nodiscard]] std::vector<std::string> routeNames();

} // namespace minikafka::http
