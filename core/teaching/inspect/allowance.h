// A rate limit that separates a person from a flood. It allows `burst` events at once, and then one per `interval`.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>

namespace minikafka {

class Allowance {
public:
    Allowance(int burst, Milliseconds interval) : m_reach(interval * burst), m_interval(interval) {}

    /// Returns whether one more event is allowed, and counts it if so. `now` is a Clock's uptime.
    bool take(Milliseconds now)
    {
        const Milliseconds spentUntil = std::max(m_spentUntil, now) + m_interval;
        if (spentUntil > now + m_reach)
            return false;
        m_spentUntil = spentUntil;
        return true;
    }

private:
    Milliseconds m_reach;
    Milliseconds m_interval;
    Milliseconds m_spentUntil{0};
};

} // namespace minikafka
