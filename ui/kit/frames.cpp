#include "ui/kit/frames.h"

namespace minikafka::ui {

Frames::Frames(QWidget& widget, std::function<bool()> isMoving) : m_widget(widget), m_isMoving(std::move(isMoving))
{
    m_clock.start();
    m_timer.setInterval(16);
    QObject::connect(&m_timer, &QTimer::timeout, &widget, [this] {
        if (!m_isMoving())
            m_timer.stop();
        m_widget.update();
    });
}

void Frames::repaint()
{
    if (m_timer.isActive())
        return; // The timer will repaint the widget.
    if (m_isMoving())
        m_timer.start();
    else
        m_widget.update();
}

} // namespace minikafka::ui
