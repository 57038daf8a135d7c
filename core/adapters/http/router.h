// From a method and a path to the route that serves them. docs/http.md describes each route.
#pragma once

#include "core/adapters/http/message.h"
#include "core/adapters/http/target.h"

namespace minikafka::http {

void route(const Target& target, const Request& request, Respond respond);

/// Whether the request asks for one of the pages, which need no join code.
[[nodiscard]] bool isForAnybody(const Request& request);
/// Whether the request is sure to change nothing in the broker, and to appear nowhere in the window.
[[nodiscard]] bool onlyLooks(const Request& request);

} // namespace minikafka::http
