// From a method and a path to the route that serves them. docs/http.md describes each route.
#pragma once

#include "core/adapters/http/message.h"
#include "core/kafka/api/cluster.h"

namespace minikafka {
class HostedMembers;
}

namespace minikafka::http {

void route(Cluster& cluster, const Request& request, Respond respond, HostedMembers* members = nullptr);

/// Whether it asks for one of the pages, which need no join code.
[[nodiscard]] bool isForAnybody(const Request& request);
/// Whether it is sure to change nothing in the broker, and to show nowhere in the window.
[[nodiscard]] bool onlyLooks(const Request& request);

/// Every route, as "GET /topics/{topic}".
[[nodiscard]] std::vector<std::string> routeNames();

} // namespace minikafka::http
