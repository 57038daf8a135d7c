// Commands for the speed lab.
#pragma once

#include "core/teaching/commands/experiment_name.h"

#include <variant>

namespace minikafka::command {

/// Runs an experiment. A timing cannot be replayed, so a replay only notes that the experiment has run.
struct Measure {
    std::optional<Experiment> experiment = {}; ///< With none, every experiment.
    std::optional<std::int64_t> guess = {};

    bool operator==(const Measure&) const = default;
};
struct StopMeasuring : std::monostate {};

using LabActions = std::variant<Measure, StopMeasuring>;

class Form;
/// An experiment's name, which may be left out.
void experimentArgument(Form& form, std::optional<Experiment>& experiment, std::string_view textForNone);

} // namespace minikafka::command
