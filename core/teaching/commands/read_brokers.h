// Reading the commands that concern brokers.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

Command::Action readBrokerAct(Arguments& in, BrokerAct act);
Command::Action readBrokerSettings(Arguments& in);

} // namespace minikafka
