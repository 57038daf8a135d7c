// The curl command that would have done the same, spelled so that it can be pasted into a shell whatever a key, a
// value or a group name contains.
#pragma once

#include "core/kafka/api/event.h"

namespace minikafka {

enum class Shell { Bash, Cmd, PowerShell };

struct HttpCall {
    std::string method;
    std::string target;    ///< The path and query, percent-encoded.
    std::string body = {}; ///< Compact JSON, or empty.
};

/// The request that would cause `event`. Nothing for what happens inside a consumer (a seek, a crash) or inside the
/// broker.
[[nodiscard]] std::optional<HttpCall> nearestCall(const Event& event);

/// `baseUrl` is such as "http://127.0.0.1:8000".
[[nodiscard]] std::string spellAsCurl(const HttpCall& call, std::string_view baseUrl, Shell shell);

} // namespace minikafka
