// The client at the other end of a connection, as the handlers see it, and the response that they deliver to it.
#pragma once

#include "core/kafka/protocol/user.h"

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

    /// If this is set, the client must log in before it asks for anything.
    std::function<Result<std::shared_ptr<User>>(const std::string& name, const std::string& password)> logIn = {};
    enum class Sasl {
        NotBegun,
        Agreed,     ///< SaslAuthenticate comes next.
        AgreedBare, ///< After version 0 of the handshake, the next frame holds the token alone, with no header.
        Over,       ///< The client has logged in, or has failed to.
    };
    Sasl sasl = Sasl::NotBegun;
    std::shared_ptr<User> user = std::make_shared<User>();

    [[nodiscard]] bool isStranger() const { return logIn && user->id() == 0; }
};

struct Delivery {
    std::string frame = {}; ///< Starts with its size. Empty if the request has no response.
    bool closes = false;    ///< Close the connection. The protocol has no general error response.
};

using Deliver = std::function<void(Delivery)>;

} // namespace minikafka::wire
