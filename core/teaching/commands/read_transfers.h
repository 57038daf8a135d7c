// The arguments of import, export and search, and the way back to their text.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

Command::Action readImport(Arguments& in);
Command::Action readExport(Arguments& in);
Command::Action readSearch(Arguments& in);

/// What follows the topic.
[[nodiscard]] std::string argumentsOf(const command::Import& it);
[[nodiscard]] std::string argumentsOf(const command::Export& it);
[[nodiscard]] std::string argumentsOf(const command::Search& it);

} // namespace minikafka
