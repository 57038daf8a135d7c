#include "core/teaching/actors/pacer.h"

#include <algorithm>

namespace minikafka {

void Pacer::start(int perSecond, std::function<void(std::int64_t)> work)
{
    m_perSecond = perSecond;
    m_work = std::move(work);
    m_startedAt = m_clock.uptime();
    m_done = 0;
    m_timer = m_clock.after(Milliseconds(0), [this] { tick(); });
}

void Pacer::stop()
{
    m_perSecond = 0;
    m_timer = {};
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
