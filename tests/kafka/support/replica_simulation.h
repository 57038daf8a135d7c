// One run of a replicated topic under random faults: the real broker, on a disk in memory and a clock of its own.
// The seed decides everything, so the same seed tells the same story again.
#pragma once

#include "core/kafka/api/replication.h"

namespace minikafka::testing {

struct ReplicaScenario {
    Acks acks = Acks::All;
    bool allowsUnclean = false;
    bool compacts = false; ///< Copies may then differ below the watermark, and a record may give way to a later one.
    bool reassigns = false;
};

struct ReplicaRun {
    std::vector<std::string> violations; ///< Each begins with the name of the promise that was broken.
    std::string story;
    int acknowledged = 0;
    int elections = 0;
    int cuts = 0;
    int crashes = 0;
    int moves = 0;   ///< Reassignments that finished.
    int repeats = 0; ///< Retries that the leader recognised.
};

[[nodiscard]] ReplicaRun simulateReplicas(unsigned seed, ReplicaScenario scenario = {});

} // namespace minikafka::testing
