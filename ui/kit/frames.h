// The clock of a picture that moves. It repaints the widget about 60 times a second, and only while something moves.
#pragma once

#include "core/base/io/clock.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace minikafka::ui {

class Frames {
public:
    Frames(QWidget& widget, std::function<bool()> isMoving) : m_widget(widget), m_isMoving(std::move(isMoving))
    {
        m_clock.start();
        m_timer.setInterval(16);
        QObject::connect(&m_timer, &QTimer::timeout, &widget, [this] {
            if (!m_isMoving())
                m_timer.stop();
            m_widget.update();
        });
    }

    [[nodiscard]] Milliseconds now() const { return Milliseconds(m_clock.elapsed()); }
    /// Call this when the picture has changed. It starts the timer if the picture now moves.
    void repaint()
    {
        if (m_timer.isActive())
            return; // The timer will repaint the widget.
        if (m_isMoving())
            m_timer.start();
        else
            m_widget.update();
    }

private:
    QWidget& m_widget;
    std::function<bool()> m_isMoving;
    QElapsedTimer m_clock;
    QTimer m_timer;
};

} // namespace minikafka::ui
