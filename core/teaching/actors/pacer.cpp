#include "core/teaching/actors/pacer.h"

#include <algorithm>

namespace minikafka {

void Pacer::setRate(int perSecond)
{
    m_perSecond = std::max(perSecond, 0);
    m_startedAt = m_clock.uptime();
    m_done = 0;
    m_timer = perSecond > 0 ? m_clock.after(Milliseconds(0), [this] { tick(); }) : Timer();
}

void Pacer::tick()
{
    // Count from the start, not from the last tick, so that late timers do not add up to a slower rate.
    const std::int64_t elapsedMs = (m_clock.uptime() - m_startedAt).count();
    const std::int64_t dueByNow = (elapsedMs * m_perSecond / 1000) + 1;
    const std::int64_t count = std::min<std::int64_t>(dueByNow - m_done, m_perSecond); // No flood after a long stall.
    m_done = dueByNow;

    constexpr std::int64_t shortestPauseMs = 50;
    const std::int64_t nextDueMs = ((m_done * 1000) + m_perSecond - 1) / m_perSecond;
    m_timer = m_clock.after(Milliseconds(std::max(nextDueMs - elapsedMs, shortestPauseMs)), [this] { tick(); });
    if (count > 0)
        m_work(count);
}

} // namespace minikafka
