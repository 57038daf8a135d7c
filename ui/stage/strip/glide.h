// A number that moves smoothly to a target. A new target replaces the old one, so animations never queue up.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>
#include <cmath>

namespace minikafka::ui {

/// How much of `duration` has passed, from 0 to 1.
[[nodiscard]] inline double progressOf(Milliseconds elapsed, Milliseconds duration)
{
    return elapsed >= duration ? 1 : std::max(std::chrono::duration<double>(elapsed) / duration, 0.0);
}

class Glide {
public:
    static constexpr Milliseconds usualDuration{220};

    Glide() = default;
    explicit Glide(Milliseconds duration) : m_duration(duration) {}

    void jumpTo(double target) { m_from = m_target = target; }
    /// Glides to `offset`, but jumps if it is more than `furthest` away.
    void moveTo(auto offset, Milliseconds now, double furthest = HUGE_VAL)
    {
        const auto target = static_cast<double>(offset);
        if (target == m_target)
            return;
        m_from = std::abs(target - at(now)) <= furthest ? at(now) : target;
        m_target = target;
        m_started = now;
    }
    [[nodiscard]] double at(Milliseconds now) const
    {
        return m_target + ((m_from - m_target) * std::pow(1 - progressOf(now - m_started, m_duration), 3));
    }
    [[nodiscard]] double target() const { return m_target; }
    [[nodiscard]] bool isMoving(Milliseconds now) const { return m_from != m_target && now < m_started + m_duration; }

private:
    Milliseconds m_duration = usualDuration;
    double m_from = 0;
    double m_target = 0;
    Milliseconds m_started{0};
};

} // namespace minikafka::ui
