// Reads the commands about a group's members.
#pragma once

#include "core/command/arguments.h"
#include "core/command/command.h"

namespace minikafka {

[[nodiscard]] Command::Action readAddMembers(Arguments& in);
[[nodiscard]] Command::Action readMemberFault(Arguments& in, command::ActOnMember::Act act);
[[nodiscard]] Command::Action readMemberSettings(Arguments& in);

} // namespace minikafka
