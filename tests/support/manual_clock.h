// A clock that moves only when a test says so.
#pragma once

#include "core/io/clock.h"

#include <algorithm>

namespace minikafka::testing {

class ManualClock final : public Clock {
public:
    TimestampMs startTime = 1'800'000'000'000;

    [[nodiscard]] TimestampMs now() const override { return startTime + m_uptime.count(); }
    [[nodiscard]] Milliseconds uptime() const override { return m_uptime; }

    /// Runs each timer at the moment that it is due.
    void advance(std::int64_t milliseconds)
    {
        const Milliseconds end = m_uptime + Milliseconds(milliseconds);
        for (auto due = nextDue(); due && *due <= end; due = nextDue()) {
            m_uptime = std::max(m_uptime, *due);
            runDue();
        }
        m_uptime = end;
    }

private:
    Milliseconds m_uptime{0};
};

} // namespace minikafka::testing
