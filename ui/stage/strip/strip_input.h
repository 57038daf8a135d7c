// The one handler of the mouse and the keyboard on strips. It drags flags itself, and tells a click from a drag.
// A subclass says what the other gestures mean in its view.
#pragma once

#include "ui/stage/strip/strip.h"

#include <QTimer>
#include <QWheelEvent>

namespace minikafka::ui {

class StripView;

class StripInput {
public:
    explicit StripInput(StripView& view);
    virtual ~StripInput() = default;

    /// Returns whether it has used the event.
    bool handle(QEvent& event);
    /// Ends a click or a drag with no effect.
    void forgetPress();

protected:
    /// The left button has gone down.
    virtual void press(QPointF at, const StripHit& hit, bool isDoubleClick) = 0;
    /// The button has come up, and the mouse has not moved. `flag` is the flag that was pressed, if any.
    virtual void click(QPointF /*at*/, const std::optional<Flag>& /*flag*/) {}
    /// The mouse drags something that is not a flag.
    virtual void drag(QPointF /*from*/, QPointF /*to*/) {}
    /// A flag is held outside the plot. A view that can scroll sideways should do so.
    virtual void scrollBy(double /*pixels*/) {}
    /// The mouse is at `at`, or has left. Returns whether it is over a link.
    virtual bool hover(std::optional<QPointF> /*at*/) { return false; }
    virtual void turnWheel(const QWheelEvent& wheel) = 0;
    /// Returns whether the key has a meaning.
    virtual bool pressKey(int key) = 0;
    [[nodiscard]] virtual QString toolTipAt(QPointF at) const = 0;

    /// How many rows the wheel scrolls down. A touchpad's small turns add up.
    int rowsTurned(const QWheelEvent& wheel, int anglePerRow);
    [[nodiscard]] bool isPressed() const { return m_press.has_value(); }

private:
    struct Press {
        QPointF at;
        std::optional<Flag> flag;
        bool hasMoved = false;
    };

    void handleMouse(const QMouseEvent& mouse);
    void move();
    void release();
    void cancel();
    void showHover();
    /// Moves the held flag to the mouse. Returns how many pixels outside the plot it is pulled.
    double dragFlag();
    void scrollAtEdge();

    StripView& m_view;
    std::optional<Press> m_press;
    QPointF m_pointer;
    QTimer m_edgeTimer;
    int m_wheelRest = 0;
};

} // namespace minikafka::ui
