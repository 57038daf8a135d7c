// Which routes a guest may take. Whatever is not allowed here stays with the teacher's machine.
#pragma once

#include "core/adapters/http/exchange.h"
#include "core/adapters/http/guests.h"

namespace minikafka::http {

/// What a route does, as far as a guest's rights go.
enum class Act {
    Teach,   ///< Deleting, settings and faults. A route that says nothing else is one of these.
    Welcome, ///< A page, which anybody may see: it is where the code gets typed.
    Look,    ///< It changes nothing, and shows nowhere in the window.
    Read,    ///< It creates its topic on first use, as the next two do.
    Write,
    Store,
    Join,
    ReadAsMember,
    WriteAsMember,
};

/// These give nothing for a request from the teacher's machine.
[[nodiscard]] Refusal refusalOf(Act act, const Exchange& exchange);
[[nodiscard]] Refusal refusalOfGroup(const Exchange& exchange, const std::string& group, Act act);
[[nodiscard]] Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options);

[[nodiscard]] Response onlyForTeacher();

} // namespace minikafka::http
