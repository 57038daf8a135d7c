// The wall clock. Its timers fire from the Qt event loop of the thread that made it.
#pragma once

#include "core/base/io/clock.h"

#include <QTimer>

namespace minikafka {

class SystemClock final : public Clock {
public:
    SystemClock()
    {
        m_alarm.setSingleShot(true);
        m_alarm.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_alarm, &QTimer::timeout, &m_alarm, [this] { ring(); });
    }

    [[nodiscard]] TimestampMs now() const override { return timeOf<std::chrono::system_clock>().count(); }
    [[nodiscard]] Milliseconds uptime() const override { return timeOf<std::chrono::steady_clock>(); }

private:
    template <class StandardClock>
    static Milliseconds timeOf()
    {
        return std::chrono::duration_cast<Milliseconds>(StandardClock::now().time_since_epoch());
    }

    void scheduleChanged() override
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

    void ring()
    {
        m_isPosted = false;
        runDue();
        scheduleChanged();
    }

    QTimer m_alarm;
    bool m_isPosted = false;
};

} // namespace minikafka
