// Decides which routes a guest may use. Everything that is not allowed here is only for the teacher's machine.
#pragma once

#include "core/adapters/http/exchange.h"
#include "core/adapters/http/guests.h"

namespace minikafka::http {

/// The kind of action that a route performs. It decides whether a guest may use the route.
enum class Act {
    Teach,   ///< Deleting, settings and faults. Only for the teacher. This is the default for a route.
    Welcome, ///< A web page. Anybody may load it, because the code is typed into it.
    Look,    ///< Changes nothing, and does not appear in the window.
    Read,    ///< Reads records. Like Write and Store, it may create the topic on first use.
    Write,
    Store,
    Join,
    ReadAsMember,
    WriteAsMember,
};

/// Each returns the error response if the guest may not do this. Requests from the teacher's machine are never refused.
[[nodiscard]] Refusal refusalOf(Act act, const Exchange& exchange);
[[nodiscard]] Refusal refusalOfGroup(const Exchange& exchange, const std::string& group, Act act);
[[nodiscard]] Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options);

[[nodiscard]] Response onlyForTeacher();

} // namespace minikafka::http
