// One line of a lesson's goal: a label, what must hold, and the controls that help.
//
//     Nothing came twice: repeated orders analytics = 0 and end orders >= 3 -> consume
//
// A goal tests the state of the broker and the ledgers, not which buttons were pressed. Any way to that state counts.
#pragma once

#include "core/base/io/result.h"
#include "core/teaching/commands/command.h"

#include <array>

namespace minikafka {

class Facts;

struct Condition {
    enum class Test { Equal, Unequal, AtLeast, AtMost, Above, Below };

    Command question;
    Test test = Test::Equal;
    std::optional<double> value; ///< Empty if the goal compares with `none`.
};

struct Goal {
    std::string label;
    int line = 0;
    std::vector<Condition> conditions;
    std::vector<std::string> controls;
};

/// The controls of the window that a goal may name after `->`.
inline constexpr auto controlNames = std::to_array<std::string_view>({"produce",
                                                                      "value",
                                                                      "keep-producing",
                                                                      "producing-rate",
                                                                      "group",
                                                                      "new-group",
                                                                      "count",
                                                                      "consume",
                                                                      "commit",
                                                                      "rewind",
                                                                      "crash",
                                                                      "keep-consuming",
                                                                      "consuming-rate",
                                                                      "behaviour",
                                                                      "topics",
                                                                      "console",
                                                                      "pause",
                                                                      "step",
                                                                      "step-back",
                                                                      "restart",
                                                                      "batching",
                                                                      "hundred",
                                                                      "find",
                                                                      "roll",
                                                                      "run-retention",
                                                                      "compact",
                                                                      "damage",
                                                                      "settings",
                                                                      "guess",
                                                                      "measure",
                                                                      "add-member",
                                                                      "stop-member",
                                                                      "crash-member",
                                                                      "freeze",
                                                                      "slow",
                                                                      "member-settings",
                                                                      "add-partition",
                                                                      "acks",
                                                                      "broker-1",
                                                                      "broker-2",
                                                                      "broker-3",
                                                                      "broker-4",
                                                                      "broker-5",
                                                                      "pause-1",
                                                                      "pause-2",
                                                                      "pause-3",
                                                                      "pause-4",
                                                                      "pause-5",
                                                                      "key"});

Result<Goal> parseGoal(std::string_view line, int number);

/// Returns nothing if the goal holds. Otherwise returns the reason, such as "lag orders analytics is 8."
[[nodiscard]] std::optional<std::string> obstacleTo(const Goal& goal, Facts& facts);

} // namespace minikafka
