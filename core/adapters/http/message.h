// An HTTP request and its response, free of sockets, so that the routes can be read and tested on their own.
#pragma once

#include "core/base/io/result.h"

#include <functional>
#include <optional>
#include <string_view>

namespace minikafka {
class BallotBox;
} // namespace minikafka

namespace minikafka::http {

class Guests;
struct Guest;
class Inbox;
class TopicIds;
class WebApp;

/// Borrows from the connection: valid only until the call that it is passed to returns.
struct Request {
    std::string_view method;
    std::string_view target; ///< The path and query, exactly as sent.
    std::string_view body = {};
    std::string_view host = "127.0.0.1:8000"; ///< Our own address, for the examples in error messages.
    std::function<bool()> isAbandoned = {};   ///< Whether the client has left. May be copied and kept.
    std::string_view guestAddress = {};       ///< The client's address. Empty for a client on this computer.
    std::string_view credential = {};         ///< A join code or a token, from `?code=` or a bearer header.
    std::string_view userAgent = {};
    Guests* guests = nullptr;                  ///< While the broker is shared.
    Guest* guest = nullptr;                    ///< Set when `guests` has admitted the request.
    TopicIds* topicIds = nullptr;              ///< If it has come in through the HTTP port.
    WebApp* webApp = nullptr;                  ///< The same.
    BallotBox* votes = nullptr;                ///< The same.
    Inbox* inbox = nullptr;                    ///< The same.
    std::optional<int> kafkaPort = {};         ///< Set while this client could use the Kafka port too.
    const std::string* topicOnStage = nullptr; ///< If the window shows a topic of this broker.
};

struct Response {
    int status = 200;
    std::string body = {};
    std::string problem = {}; ///< With an error: its cause as one sentence, for Activity.
    std::string_view contentType = "application/json";
    std::string headers = {}; ///< More headers, as whole lines.
    /// In place of `body`: large bytes that outlive every connection, so that no connection needs a copy.
    std::string_view lastingBody = {};
};

/// An error response, or nothing if the request may go on.
using Refusal = std::optional<Response>;
/// Called once, now or later.
using Respond = std::function<void(Response)>;

/// `{"detail": …}`.
[[nodiscard]] Response errorResponse(int status, std::string_view detail);
[[nodiscard]] Response errorResponse(const Error& error);

/// The status line and headers, up to and including the empty line.
[[nodiscard]] std::string responseHead(const Response& response, bool closes, std::string_view date);

} // namespace minikafka::http
