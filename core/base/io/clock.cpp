#include "core/base/io/clock.h"

namespace minikafka {

Timer& Timer::operator=(Timer&& other) noexcept
{
    Timer replaced(std::move(other));
    std::swap(m_clock, replaced.m_clock);
    std::swap(m_key, replaced.m_key);
    return *this;
}

Timer::~Timer()
{
    if (m_clock != nullptr)
        m_clock->m_pending.erase(m_key);
}

bool Timer::isPending() const
{
    return m_clock != nullptr && m_clock->m_pending.contains(m_key);
}

Timer Clock::after(Milliseconds delay, std::function<void()> action)
{
    Timer timer;
    timer.m_clock = this;
    timer.m_key = {uptime() + delay, ++m_started};
    const auto entry = m_pending.emplace(timer.m_key, Call{std::move(action)}).first;
    if (entry == m_pending.begin())
        scheduleChanged();
    return timer;
}

Timer Clock::routinely(Milliseconds delay, std::function<void()> action)
{
    Timer timer = after(delay, std::move(action));
    m_pending.at(timer.m_key).isRoutine = true;
    return timer;
}

bool Clock::isNextRoutine() const
{
    for (auto call = m_pending.begin(); call != m_pending.end() && call->first.first == nextDue(); ++call) {
        if (!call->second.isRoutine)
            return false;
    }
    return !m_pending.empty();
}

std::optional<Milliseconds> Clock::nextDue() const
{
    return m_pending.empty() ? std::nullopt : std::optional(m_pending.begin()->first.first);
}

void Clock::runDue()
{
    const Timer::Key last{uptime(), m_started};
    while (!m_pending.empty() && m_pending.begin()->first <= last) {
        // Remove the timer before it runs: the action may cancel other timers, or destroy its own.
        const auto due = m_pending.extract(m_pending.begin());
        due.mapped().action();
    }
}

} // namespace minikafka
