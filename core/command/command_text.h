// A command as one short line, such as `consume orders analytics 3`. A name that is not a single plain word is
// written as a JSON string.
#pragma once

#include "core/command/command.h"

namespace minikafka {

[[nodiscard]] std::string toText(const Command& command);

} // namespace minikafka
