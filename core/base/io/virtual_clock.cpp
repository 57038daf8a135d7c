#include "core/base/io/virtual_clock.h"

#include <algorithm>

namespace minikafka {

std::optional<Milliseconds> VirtualClock::timeToNext() const
{
    const auto due = nextDue();
    return due ? std::optional(*due - m_uptime) : std::nullopt;
}

void VirtualClock::advance(Milliseconds duration)
{
    const Milliseconds end = m_uptime + duration;
    for (auto due = nextDue(); due && *due <= end; due = nextDue()) {
        m_uptime = std::max(m_uptime, *due);
        runDue();
    }
    m_uptime = std::max(m_uptime, end);
}

} // namespace minikafka
