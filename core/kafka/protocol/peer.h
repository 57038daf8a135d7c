// The client at the other end of a connection, as the handlers see it, and the response that they deliver to it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace minikafka::wire {

struct Endpoint {
    int broker = 1;
    std::string host;
    int port = 0;
};

struct Peer {
    int broker = 1; ///< The broker whose port the client connected to.
    std::string address = "127.0.0.1";
    /// Lists where the client can reach each running broker, by broker number. Call it only while `isOpen`.
    std::function<std::vector<Endpoint>()> endpoints = {};
    bool isOpen = true;
    bool mustBeBrief = false; ///< The server's buffers are filling up, so a fetch should return little data.
};

struct Delivery {
    std::string frame = {}; ///< Starts with its size. Empty if the request has no response.
    bool closes = false;    ///< Close the connection. The protocol has no general error response.
};

using Deliver = std::function<void(Delivery)>;

} // namespace minikafka::wire
