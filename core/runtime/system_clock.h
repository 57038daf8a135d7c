// The wall clock. Its timers fire from the Qt event loop of the thread that made it.
#pragma once

#include "core/base/io/clock.h"

#include <QTimer>

namespace minikafka {

class SystemClock final : public Clock {
public:
    SystemClock();

    [[nodiscard]] TimestampMs now() const override;
    [[nodiscard]] Milliseconds uptime() const override;

private:
    void scheduleChanged() override;
    void ring();

    QTimer m_alarm;
    bool m_isPosted = false;
};

} // namespace minikafka
