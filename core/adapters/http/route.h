// A route is a method, a path, and the function that serves it. Each *_routes.cpp file holds the functions for one
// subject, and ends with their table.
#pragma once

#include "core/adapters/http/exchange.h"

namespace minikafka::http {

/// The kind of action that a route performs. It decides whether a guest may use the route.
enum class Act {
    TeacherOnly, ///< Deleting, settings and faults. Only for the teacher. This is the default for a route.
    Public,      ///< A web page. Anybody may load it, because the code is typed into it.
    Look,        ///< Changes nothing, and does not appear in the window.
    Read,        ///< Reads records. Like Write and Store, it may create the topic on first use.
    Write,
    Store,
    Join,
    ReadAsMember,
    WriteAsMember,
    Work,   ///< Acquires or acknowledges a share group's records.
    Answer, ///< Votes, or hands in work. It changes no topic, so it is allowed while writes are frozen.
};

struct Route {
    std::string_view method;
    std::array<std::string_view, 7> path; ///< The parts of the path, followed by empty ones.
    void (*serve)(Exchange&);
    Act act = Act::TeacherOnly;
};

// Each returns the error response if the guest may not do this. Requests from the teacher's machine are never refused.
[[nodiscard]] Refusal refusalOf(Act act, const Exchange& exchange);
[[nodiscard]] Refusal refusalOfGroup(const Exchange& exchange, const std::string& group, Act act);
[[nodiscard]] Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options);

[[nodiscard]] std::vector<Route> produceRoutes();
[[nodiscard]] std::vector<Route> consumerRoutes();
[[nodiscard]] std::vector<Route> memberRoutes();
[[nodiscard]] std::vector<Route> queueRoutes();
[[nodiscard]] std::vector<Route> topicRoutes();
[[nodiscard]] std::vector<Route> brokerRoutes();
[[nodiscard]] std::vector<Route> transactionRoutes();
[[nodiscard]] std::vector<Route> metricsRoutes();
[[nodiscard]] std::vector<Route> peekRoutes();
[[nodiscard]] std::vector<Route> guestRoutes();
[[nodiscard]] std::vector<Route> voteRoutes();
[[nodiscard]] std::vector<Route> workRoutes();
[[nodiscard]] std::vector<Route> pageRoutes();
/// All of the above, in that order.
[[nodiscard]] const std::vector<Route>& allRoutes();

} // namespace minikafka::http
