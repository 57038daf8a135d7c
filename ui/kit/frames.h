// The clock of a picture that moves. It repaints the widget about 60 times a second, and only while something moves.
#pragma once

#include "core/base/io/clock.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace minikafka::ui {

class Frames {
public:
    Frames(QWidget& widget, std::function<bool()> isMoving);

    [[nodiscard]] Milliseconds now() const { return Milliseconds(m_clock.elapsed()); }
    /// Call this when the picture has changed. It starts the timer if the picture now moves.
    void repaint();

private:
    QWidget& m_widget;
    std::function<bool()> m_isMoving;
    QElapsedTimer m_clock;
    QTimer m_timer;
};

} // namespace minikafka::ui
