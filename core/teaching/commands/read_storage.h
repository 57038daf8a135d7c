// Reading the commands that take settings under Kafka's names, such as segment.bytes=1024.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

Command::Action readCreate(Arguments& in);
Command::Action readAlter(Arguments& in);
Command::Action readConvert(Arguments& in);
Command::Action readProducerSettings(Arguments& in);

} // namespace minikafka
