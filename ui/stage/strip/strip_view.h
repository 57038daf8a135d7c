// The base of every widget that is made of strips. It paints the frames, tells a click from a drag, and lets the user
// move flags. A subclass decides where its strips are, and what the other gestures mean in its view.
#pragma once

#include "ui/kit/canvas.h"
#include "ui/model/window_model.h"
#include "ui/stage/strip/strip.h"

#include <QElapsedTimer>
#include <QScrollBar>
#include <QTimer>
#include <QWheelEvent>

namespace minikafka::ui {

class StripView : public QWidget {
public:
    /// If false, the widget is blank and ignores input.
    [[nodiscard]] virtual bool hasPicture() const = 0;
    /// The current frame without hints, highlights or animations. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] virtual Picture stillPicture() const = 0;
    [[nodiscard]] virtual bool isMoving() const = 0;

    [[nodiscard]] const Colours& colours() const { return m_model.theme().colours(); }
    [[nodiscard]] QSize sizeHint() const override { return {780, 290}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {420, 172}; }
    /// Lays the view out again. If `glides` is false, whatever has to move jumps.
    virtual void refresh(bool glides) = 0;

protected:
    /// A flag that is drawn where the user has put it, not where the snapshot says.
    struct MovedFlag {
        FlagId id;
        Offset offset;
        bool isHeld; ///< If not, it has been released, and the snapshot does not show the result yet.
    };

    explicit StripView(WindowModel& model);

    /// The strips as they would be painted now.
    [[nodiscard]] virtual std::vector<Strip> strips() const = 0;
    virtual void paint(const Canvas& canvas) const = 0;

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

    void setActiveFlag(const std::optional<FlagId>& flag);
    /// Shows a flag at `offset`. The broker is not told yet.
    void holdFlag(const FlagId& flag, Offset offset)
    {
        m_movedFlag = {flag, offset, true};
        refresh(true);
    }
    /// Lets go of the held flag. If `moves`, it resets the commit, or seeks. Otherwise the flag goes back.
    void releaseFlag(bool moves);
    /// Ends any drag, because the view now shows another log.
    void forgetFlags()
    {
        m_movedFlag.reset();
        endPress();
    }
    /// Call it for each snapshot.
    void settleMovedFlag(bool groupExists);
    [[nodiscard]] bool isFlagHeld() const { return m_movedFlag && m_movedFlag->isHeld; }
    [[nodiscard]] bool isPressed() const { return m_press.has_value(); }

    void placeScrollBar(int rowCount, int rowCapacity, double right, double top, double height);
    void revealRow(int row)
    {
        m_scrollBar->setValue(std::clamp(m_scrollBar->value(), row - m_scrollBar->pageStep() + 1, row));
    }
    /// How many rows the wheel scrolls down. A touchpad's small turns add up.
    int rowsTurned(const QWheelEvent& wheel, int anglePerRow);
    void describeForScreenReaders(const QString& text);
    /// Call it when the picture has changed. While anything moves, a new frame follows about 60 times a second.
    void showFrames();
    [[nodiscard]] Milliseconds now() const { return Milliseconds(m_clock.elapsed()); }

    WindowModel& m_model;
    QScrollBar* m_scrollBar = new QScrollBar(Qt::Vertical, this); ///< Scrolls the rows, when there are more than fit.
    std::optional<MovedFlag> m_movedFlag;
    std::optional<FlagId> m_activeFlag;
    bool m_hasMovedFlag = false; ///< The user has found out that flags can be moved.

private:
    struct Press {
        QPointF at;
        std::optional<Flag> flag;
        bool hasMoved = false;
    };

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(false); }

    void handleMouse(const QMouseEvent& mouse);
    void showHover();
    void followPointer();
    /// Moves the held flag to the mouse. Returns how many pixels outside the plot it is pulled.
    double dragFlag();
    void release();
    void cancel();
    /// Ends a click or a drag with no effect. Returns the press that began it.
    std::optional<Press> endPress();

    std::optional<Press> m_press;
    QPointF m_pointer;
    QElapsedTimer m_clock;
    QTimer m_frameTimer;
    QTimer m_edgeTimer;
    int m_wheelRest = 0;
};

} // namespace minikafka::ui
