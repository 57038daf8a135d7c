// From a method and a path to the route that serves them. docs/http.md describes each route.
#pragma once

#include "core/adapters/http/message.h"
#include "core/kafka/api/cluster.h"

namespace minikafka {
class HostedMembers;
class Inspect;
} // namespace minikafka

namespace minikafka::http {

/// What the routes act on.
struct Target {
    Cluster& cluster;
    Inspect& inspector;
    HostedMembers* members = nullptr;  ///< Null if the cluster cannot host members.
    bool sharesTopicsOneByOne = false; ///< Guests can use only the topics that the teacher has shared.
};

void route(const Target& target, const Request& request, Respond respond);

/// Whether the request asks for one of the pages, which need no join code.
[[nodiscard]] bool isForAnybody(const Request& request);
/// Whether the request is about the guests, their votes or their work, and so is the same whatever is on stage.
[[nodiscard]] bool isAboutClass(const Request& request);
/// Whether the request cannot have been meant for a sandbox: it changes nothing in the broker, or is about the class.
[[nodiscard]] bool onlyLooks(const Request& request);

} // namespace minikafka::http
