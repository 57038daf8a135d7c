// A vote as bars. The window, the console and the student page all show the same ones.
#pragma once

#include "core/adapters/votes/ballot_box.h"

namespace minikafka {

struct AnswerBar {
    std::string label;
    std::int64_t count = 0;
    std::int64_t firstCount = 0; ///< In the first round, if this is a later one.
    bool isRight = false;

    bool operator==(const AnswerBar&) const = default;
};

struct AnswerBars {
    std::vector<AnswerBar> bars;
    bool hasLetters = false;                      ///< The bars are choices, which are called A, B and so on.
    std::optional<std::int64_t> voters = {};      ///< Nothing while the vote is open. The counts are then 0.
    std::optional<std::int64_t> firstVoters = {}; ///< Set if the bars compare two rounds.

    bool operator==(const AnswerBars&) const = default;
};

/// A bar for each choice. For a number: the five commonest answers in rising order, the right one, and the rest as one.
[[nodiscard]] AnswerBars barsOf(const VoteState& vote);
/// The same as lines for a console.
[[nodiscard]] std::string resultText(const VoteState& vote);

} // namespace minikafka
