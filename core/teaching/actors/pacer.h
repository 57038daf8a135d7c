// Runs work at a steady rate. At a high rate, each tick does several items, as a real client sends batches.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>

namespace minikafka {

class Pacer {
public:
    static constexpr int maxPerSecond = 10'000;

    /// `work` gets the number of items that are due, and may call `stop()`.
    Pacer(Clock& clock, std::function<void(std::int64_t)> work) : m_clock(clock), m_work(std::move(work)) {}
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;

    void setRate(int perSecond)
    {
        m_perSecond = std::max(perSecond, 0);
        m_startedAt = m_clock.uptime();
        m_done = 0;
        m_timer = perSecond > 0 ? m_clock.after(Milliseconds(0), [this] { tick(); }) : Timer();
    }
    void stop() { setRate(0); }
    /// 0 when stopped.
    [[nodiscard]] int perSecond() const { return m_perSecond; }

private:
    void tick()
    {
        // Count from the start, not from the last tick, so that late timers do not add up to a slower rate.
        const std::int64_t elapsedMs = (m_clock.uptime() - m_startedAt).count();
        const std::int64_t dueByNow = (elapsedMs * m_perSecond / 1000) + 1;
        const std::int64_t count
            = std::min<std::int64_t>(dueByNow - m_done, m_perSecond); // No flood after a long stall.
        m_done = dueByNow;

        constexpr std::int64_t shortestPauseMs = 50;
        const std::int64_t nextDueMs = ((m_done * 1000) + m_perSecond - 1) / m_perSecond;
        m_timer = m_clock.after(Milliseconds(std::max(nextDueMs - elapsedMs, shortestPauseMs)), [this] { tick(); });
        if (count > 0)
            m_work(count);
    }

    Clock& m_clock;
    std::function<void(std::int64_t)> m_work;
    int m_perSecond = 0;
    Milliseconds m_startedAt{0};
    std::int64_t m_done = 0;
    Timer m_timer;
};

} // namespace minikafka
