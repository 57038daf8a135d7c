// What a finished experiment says, in words, as a table and as CSV. It only describes: no figure is adjusted here, and
// a result that goes against the claim is the first thing to be explained.
#pragma once

#include "core/teaching/lab/experiment.h"

#include <span>

namespace minikafka::lab {

/// The answer to the experiment's question, with its spread, and how the guess fared.
[[nodiscard]] std::string headlineOf(const Outcome& outcome);
/// Whether the guess is within half a power of ten.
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
