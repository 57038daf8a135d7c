// A regular expression that comes from a client. The work for one match has a limit, so no pattern can stall us.
#pragma once

#include "core/base/io/result.h"

#include <functional>

namespace minikafka {

/// Says whether the whole of a text matches.
using Pattern = std::function<bool(const std::string&)>;

Result<Pattern> compilePattern(const std::string& expression);

} // namespace minikafka
