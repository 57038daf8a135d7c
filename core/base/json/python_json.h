// Python's json module writes three things that are not JSON: NaN, Infinity, and half of a surrogate pair. A broker
// written in Python may have left them in a log, and that log must still open.
#pragma once

#include <string_view>

namespace minikafka::json {

/// Whether `text` is valid JSON apart from those three things. If it is, Value and Members can read it.
[[nodiscard]] bool isPythonJson(std::string_view text);

} // namespace minikafka::json
