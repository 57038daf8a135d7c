// The choices that a student can make for the window's workers. They are part of the workers' program. The lock and the
// delivery limit are not: those are settings of the group, which the broker keeps (kafka/api/share_settings.h).
#pragma once

#include "core/base/io/clock.h"

#include <string_view>

namespace minikafka {

/// The name of the worker that a user works by hand.
inline constexpr std::string_view byHandWorker = "you";

/// For all the window's workers of one share group, on one topic.
struct WorkerSettings {
    static constexpr Milliseconds shortest{10};
    static constexpr Milliseconds longest{1'800'000};

    /// What to answer for a record that has no amount to add up.
    enum class Poison { Accept, Release, Reject };

    Milliseconds processing{1'000}; ///< For each record.
    Poison poison = Poison::Accept;
    bool renews = false; ///< A worker renews its lock when half of it is over.
};

} // namespace minikafka
