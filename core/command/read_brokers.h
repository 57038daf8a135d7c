// Reading the commands that concern brokers.
#pragma once

#include "core/command/arguments.h"
#include "core/command/command.h"

namespace minikafka {

Command::Action readBrokerAct(Arguments& in, BrokerAct act);
Command::Action readBrokerSettings(Arguments& in);

} // namespace minikafka
