// Reads the commands about a group's members.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

[[nodiscard]] Command::Action readAddMembers(Arguments& in);
[[nodiscard]] Command::Action readMemberFault(Arguments& in, command::ActOnMember::Act act);
[[nodiscard]] Command::Action readMemberSettings(Arguments& in);

} // namespace minikafka
