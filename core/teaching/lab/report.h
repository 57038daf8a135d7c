// Reports a finished experiment as sentences, as a table and as CSV. No figure is adjusted here. A result that goes
// against the claim is shown and explained like any other.
#pragma once

#include "core/teaching/lab/experiment.h"

#include <span>

namespace minikafka::lab {

/// The answer to the experiment's question, with its spread, and how close the user's guess was.
[[nodiscard]] std::string headlineOf(const Outcome& outcome);
/// Whether the guess is within half a power of ten of `ratio`, which is a factor of about 3.
[[nodiscard]] bool isCloseGuess(std::int64_t guess, double ratio);
[[nodiscard]] std::vector<Remark> remarksOn(const Outcome& outcome);
/// "Median of 9 rounds".
[[nodiscard]] std::string roundsText(const Outcome& outcome);

/// The headline and the remarks, a line each.
[[nodiscard]] std::string summaryOf(const Outcome& outcome);
/// A title, a row for each way, and the summary.
[[nodiscard]] std::string tableOf(const Outcome& outcome);
/// A row for each way of each experiment.
[[nodiscard]] std::string csvOf(std::span<const Outcome> outcomes);

} // namespace minikafka::lab
