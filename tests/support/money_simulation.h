// Money moves between accounts under random faults: the real broker, coordinator and services, on a disk in memory.
//
//     transactions of the window  ->  legs  ->  rekey by account  ->  entries  ->  sum  ->  balances
//
// Each transfer is two legs, which take an amount from one account and give it to another. The seed decides everything.
#pragma once

#include <string>
#include <vector>

namespace minikafka::testing {

struct MoneyRun {
    std::vector<std::string> violations; ///< Each begins with the promise that was broken.
    std::string story;
    int transfers = 0; ///< That were committed.
    int aborts = 0;
    int crashes = 0;
    int fenced = 0;
    int elections = 0;
    int kills = 0;
};

/// Unless it `fences`, a new instance does not raise the epoch of the old one, and the group takes any commit.
[[nodiscard]] MoneyRun simulateMoney(unsigned seed, bool fences = true);

} // namespace minikafka::testing
