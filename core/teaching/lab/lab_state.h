// What a snapshot says about the speed lab.
#pragma once

#include "core/teaching/lab/experiment.h"

#include <map>
#include <memory>

namespace minikafka::lab {

using OutcomePtr = std::shared_ptr<const Outcome>;

struct LabState {
    std::map<Experiment, OutcomePtr> finished; ///< The last whole run of each.
    OutcomePtr running;                        ///< As far as it has got.
    int starts = 0;                            ///< How often it has been asked to measure.
    std::string problem;                       ///< Why the last run did not finish, unless it was cancelled.

    bool operator==(const LabState&) const = default;
};

} // namespace minikafka::lab
