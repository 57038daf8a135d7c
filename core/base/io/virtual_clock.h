// A clock that moves only when advance() is called. Whatever runs on it can be paused, stepped, sped up and replayed,
// because the same calls always give the same timers in the same order.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>

namespace minikafka {

class VirtualClock : public Clock {
public:
    /// The date at an uptime of 0. Changing it is like setting a computer's clock: no timer notices.
    TimestampMs startTime = 0;

    [[nodiscard]] TimestampMs now() const override { return startTime + m_uptime.count(); }
    [[nodiscard]] Milliseconds uptime() const override { return m_uptime; }

    /// Nothing, if no timer is waiting.
    [[nodiscard]] std::optional<Milliseconds> timeToNext() const
    {
        const auto due = nextDue();
        return due ? std::optional(*due - m_uptime) : std::nullopt;
    }

    /// Runs each timer at the moment that it is due.
    void advance(Milliseconds duration)
    {
        const Milliseconds end = m_uptime + duration;
        for (auto due = nextDue(); due && *due <= end; due = nextDue()) {
            m_uptime = std::max(m_uptime, *due);
            runDue();
        }
        m_uptime = std::max(m_uptime, end);
    }

    /// Called when the next timer may now be due earlier. The callback must not use this clock.
    std::function<void()> rescheduled;

private:
    void scheduleChanged() override
    {
        if (rescheduled)
            rescheduled();
    }

    Milliseconds m_uptime{0};
};

} // namespace minikafka
