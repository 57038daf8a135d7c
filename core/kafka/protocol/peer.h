// The other end of one connection, and what passes between it and the handlers.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace minikafka::wire {

struct Endpoint {
    int broker = 1;
    std::string host;
    int port = 0;
};

struct Peer {
    int broker = 1; ///< The one whose port it has called.
    std::string address = "127.0.0.1";
    /// Where it can reach each running broker, in the order of their numbers. Only while it `isOpen`.
    std::function<std::vector<Endpoint>()> endpoints = {};
    bool isOpen = true;
    bool mustBeBrief = false; ///< Many answers are unread, so a fetch should bring little.
};

struct Delivery {
    std::string frame = {}; ///< With its size. Empty if the request has no answer.
    bool closes = false;    ///< Kafka has no general error reply. It hangs up.
};

using Deliver = std::function<void(Delivery)>;

} // namespace minikafka::wire
