// One run of a group under random faults: the real broker, coordinator and members, on a disk in memory and a clock of
// its own. The seed decides everything, so the same seed tells the same story again.
#pragma once

#include <string>
#include <vector>

namespace minikafka::testing {

struct SimulatedRun {
    std::vector<std::string> violations; ///< Each begins with the name of the promise that was broken.
    std::string story;                   ///< A line for each fault and each step of the coordinator.
    int generations = 0;
    int fencedCommits = 0;
    int repeats = 0;
    int losses = 0;
    int revocations = 0; ///< In the newer protocol.
    int conversions = 0; ///< From one protocol to the other.
    int returns = 0;     ///< Of static members.
};

[[nodiscard]] SimulatedRun simulateGroup(unsigned seed, bool fencesCommits = true);

} // namespace minikafka::testing
