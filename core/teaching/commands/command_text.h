// A command as one short line, such as `consume orders analytics 3`. A name that is not a single plain word is
// written as a JSON string.
#pragma once

#include "core/teaching/commands/command.h"

namespace minikafka {

[[nodiscard]] std::string toText(const Command& command);

/// Reads what toText() writes, and what people type: any letter case in commands and options, tabs, curly quotes and a
/// `# comment`. Nothing, for a line with no command on it.
Result<std::optional<Command>> parseCommand(std::string_view line);

} // namespace minikafka
