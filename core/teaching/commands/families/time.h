// Commands that control the teaching clients' time.
#pragma once

#include "core/kafka/record/record.h"

#include <variant>

namespace minikafka::command {

inline constexpr Milliseconds longestWait{3'600'000};

/// Lets time pass for the teaching clients.
struct Wait {
    Milliseconds duration{0};

    bool operator==(const Wait&) const = default;
};

struct Time {
    enum class Move { Pause, Resume, Speed, Step, Back, GoTo };
    Move move = Move::Pause;
    std::int64_t amount = 0; ///< A speed in percent, a count of steps, or a point on the timeline.

    /// Going to point 0 has a name of its own: `restart`.
    [[nodiscard]] auto selector() const { return std::pair(move, move == Move::GoTo && amount == 0); }
    bool operator==(const Time&) const = default;
};

using TimeActions = std::variant<Wait, Time>;

} // namespace minikafka::command
