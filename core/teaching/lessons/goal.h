// One line of a lesson's goal: a label, what must hold, and the controls that help.
//
//     Nothing came twice: repeated orders analytics = 0 and end orders >= 3 -> consume
//
// A goal tests the state of the broker and the ledgers, not which buttons were pressed. Any way to that state counts.
#pragma once

#include "core/teaching/commands/command.h"

namespace minikafka {

class Facts;

struct Condition {
    enum class Test { Equal, Unequal, AtLeast, AtMost, Above, Below };

    Command question;
    Test test = Test::Equal;
    std::optional<double> value;       ///< Empty if the goal compares with `none`, or with another question.
    std::optional<Command> other = {}; ///< That other question.
};

struct Goal {
    std::string label;
    int line = 0;
    std::vector<Condition> conditions;
    std::vector<std::string> controls;
    bool areControlsInOrder = false; ///< They were joined with "then".
};

/// The controls of the window that a goal may name after `->`.
[[nodiscard]] std::vector<std::string> controlNames();

Result<Goal> parseGoal(std::string_view line, int number);

/// Returns nothing if the goal holds. Otherwise returns the reason, such as "lag orders analytics is 8."
[[nodiscard]] std::optional<std::string> obstacleTo(const Goal& goal, Facts& facts);

} // namespace minikafka
