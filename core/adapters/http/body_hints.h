// A student's first curl command usually fails in the shell, before it is sent: cmd keeps the single quotes, PowerShell
// eats the double ones, a word processor curls them. "Invalid JSON" would not help, so we guess which it was.
#pragma once

#include "core/base/json/json.h"

namespace minikafka::http {

/// Why `body`, which has this syntax error, probably came out as it did.
[[nodiscard]] std::string likelyCause(std::string_view body, const json::SyntaxError& error);

} // namespace minikafka::http
