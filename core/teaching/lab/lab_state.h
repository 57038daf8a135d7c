// What a snapshot says about the speed lab.
#pragma once

#include "core/teaching/lab/experiment.h"

#include <map>
#include <memory>

namespace minikafka::lab {

using OutcomePtr = std::shared_ptr<const Outcome>;

struct LabState {
    std::map<Experiment, OutcomePtr> finished; ///< The last complete run of each experiment.
    OutcomePtr running;                        ///< The results so far of the running experiment, or null.
    int starts = 0;                            ///< How many measurements have been started.
    std::string problem;                       ///< Why the last run did not finish, unless it was cancelled.

    bool operator==(const LabState&) const = default;
};

} // namespace minikafka::lab
