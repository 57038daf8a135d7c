// Reads the commands of the speed lab.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

/// Nothing, if the line names none or says "all".
[[nodiscard]] std::optional<Experiment> readExperiment(Arguments& in);
[[nodiscard]] Command::Action readMeasure(Arguments& in);

} // namespace minikafka
