// Decides which routes a guest may use. Everything that is not allowed here is only for the teacher's machine.
#pragma once

#include "core/adapters/http/guests.h"
#include "core/adapters/http/route.h"

namespace minikafka::http {

/// Each returns the error response if the guest may not do this. Requests from the teacher's machine are never refused.
[[nodiscard]] Refusal refusalOf(Act act, const Exchange& exchange);
[[nodiscard]] Refusal refusalOfGroup(const Exchange& exchange, const std::string& group, Act act);
[[nodiscard]] Refusal refusalOfOptions(const Exchange& exchange, const TopicOptions& options);

[[nodiscard]] Response onlyForTeacher();

} // namespace minikafka::http
