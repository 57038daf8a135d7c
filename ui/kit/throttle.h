// Limits how often a panel is drawn. Snapshots come up to 60 times a second, which is too often for text or a chart.
#pragma once

#include <QTimer>

#include <functional>

namespace minikafka::ui {

class Throttle {
public:
    Throttle(int pauseMs, std::function<void()> draw) : m_draw(std::move(draw))
    {
        m_timer.setSingleShot(true);
        m_timer.setInterval(pauseMs);
        m_timer.callOnTimeout([this] {
            if (m_isDue)
                request();
        });
    }

    /// Draws at once or, during a pause, when the pause ends.
    void request()
    {
        m_isDue = m_timer.isActive();
        if (!m_isDue)
            m_draw();
    }
    /// The panel calls this each time that it has really drawn something.
    void beginPause() { m_timer.start(); }
    void endPause() { m_timer.stop(); }

private:
    std::function<void()> m_draw;
    QTimer m_timer;
    bool m_isDue = false;
};

} // namespace minikafka::ui
