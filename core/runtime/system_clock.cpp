#include "core/runtime/system_clock.h"

namespace minikafka {

using std::chrono::duration_cast;

SystemClock::SystemClock()
{
    m_alarm.setSingleShot(true);
    m_alarm.setTimerType(Qt::PreciseTimer);
    QObject::connect(&m_alarm, &QTimer::timeout, &m_alarm, [this] { ring(); });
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
    const auto due = nextDue();
    if (!due)
        return;
    // A posted call runs before Qt next reads the sockets. A timer of 0 ms would run after that.
    if (const Milliseconds wait = *due - uptime(); wait > Milliseconds(0))
        m_alarm.start(wait);
    else if (!std::exchange(m_isPosted, true))
        QMetaObject::invokeMethod(&m_alarm, [this] { ring(); }, Qt::QueuedConnection);
}

void SystemClock::ring()
{
    m_isPosted = false;
    runDue();
    scheduleChanged();
}

} // namespace minikafka
