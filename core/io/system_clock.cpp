#include "core/io/system_clock.h"

#include <algorithm>

namespace minikafka {

using std::chrono::duration_cast;

SystemClock::SystemClock()
{
    m_alarm.setSingleShot(true);
    m_alarm.setTimerType(Qt::PreciseTimer);
    QObject::connect(&m_alarm, &QTimer::timeout, &m_alarm, [this] {
        runDue();
        scheduleChanged();
    });
}

TimestampMs SystemClock::now() const
{
    return duration_cast<Milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

Milliseconds SystemClock::uptime() const
{
    return duration_cast<Milliseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

void SystemClock::scheduleChanged()
{
    if (const auto due = nextDue())
        m_alarm.start(std::max(*due - uptime(), Milliseconds(0)));
}

} // namespace minikafka
