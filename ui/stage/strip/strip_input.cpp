// The one handler of the mouse and the keyboard on strips. It drags flags itself, and passes other gestures to the
// subclass.
#include "ui/kit/text.h"
#include "ui/stage/strip/strip_view.h"

#include <QToolTip>

#include <cmath>

namespace minikafka::ui {

bool StripView::event(QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut || type == QEvent::Hide)
        cancel();
    if ((type == QEvent::FocusOut || type == QEvent::Hide || type == QEvent::Leave) && !m_press) {
        setActiveFlag(std::nullopt);
        hover(std::nullopt);
    }
    if ((!event->isInputEvent() && type != QEvent::ToolTip) || !hasPicture())
        return QWidget::event(event);

    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        handleMouse(*mouse);
    } else if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        turnWheel(*wheel);
    } else if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
    } else if (const auto* key = dynamic_cast<QKeyEvent*>(event); key && m_press) {
        if (key->key() == Qt::Key_Escape && type == QEvent::KeyPress)
            cancel();
        event->accept(); // This keeps a shortcut, such as the presenter's Esc, from taking the key.
    } else {
        return (key && type == QEvent::KeyPress && pressKey(key->key())) || QWidget::event(event);
    }
    return true;
}

void StripView::handleMouse(const QMouseEvent& mouse)
{
    m_pointer = mouse.position();
    if (mouse.type() == QEvent::MouseMove)
        return m_press ? followPointer() : showHover();
    if (mouse.button() != Qt::LeftButton)
        return cancel();
    if (mouse.type() == QEvent::MouseButtonRelease)
        return release();

    setFocus(Qt::MouseFocusReason);
    const StripHit hit = hitTest(strips(), m_pointer);
    m_press = {m_pointer, hit.flag};
    setActiveFlag(hit.flag ? std::optional(hit.flag->id) : std::nullopt);
    if (hit.flag)
        setCursor(Qt::ClosedHandCursor);
    press(m_pointer, hit, mouse.type() == QEvent::MouseButtonDblClick);
}

void StripView::showHover()
{
    const auto flag = hitTest(strips(), m_pointer).flag;
    const Qt::CursorShape cursor = hover(m_pointer) ? Qt::PointingHandCursor : Qt::ArrowCursor;
    setCursor(flag ? Qt::OpenHandCursor : cursor);
    setActiveFlag(flag ? std::optional(flag->id) : std::nullopt);
}

void StripView::followPointer()
{
    constexpr double slip = 4; // A hand moves this many pixels during a click.
    m_press->hasMoved = m_press->hasMoved || std::abs(m_pointer.x() - m_press->at.x()) >= slip;
    if (!m_press->hasMoved)
        return;
    if (!m_press->flag)
        return drag(m_press->at, m_pointer);
    if (std::abs(dragFlag()) < 1)
        m_edgeTimer.stop();
    else if (!m_edgeTimer.isActive())
        m_edgeTimer.start();
}

double StripView::dragFlag()
{
    const FlagId id = m_press->flag->id;
    const std::vector<Strip> all = strips();
    const auto strip = std::ranges::find(all, id.where, &Strip::where);
    if (strip == all.end())
        return 0;
    const double x = m_press->flag->poleX + m_pointer.x() - m_press->at.x();
    const double inPlot = strip->viewport.xInPlot(strip->viewport.offsetAt(x));
    const Offset offset = strip->viewport.nearestBoundary(inPlot, strip->log.logStartOffset, strip->log.highWatermark);
    holdFlag(id, offset);
    return x - inPlot;
}

void StripView::release()
{
    const auto pressed = endPress();
    if (pressed && !pressed->hasMoved)
        click(m_pointer, pressed->flag);
    else if (pressed && pressed->flag)
        releaseFlag(m_movedFlag && m_movedFlag->offset != pressed->flag->offset);
    setCursor(hitTest(strips(), m_pointer).flag ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void StripView::cancel()
{
    if (const auto pressed = endPress(); pressed && pressed->flag && pressed->hasMoved)
        releaseFlag(false);
}

std::optional<StripView::Press> StripView::endPress()
{
    m_edgeTimer.stop();
    unsetCursor();
    return std::exchange(m_press, std::nullopt);
}

int StripView::rowsTurned(const QWheelEvent& wheel, int anglePerRow)
{
    const int angle = m_wheelRest + wheel.angleDelta().y();
    m_wheelRest = angle % anglePerRow;
    return -angle / anglePerRow;
}

} // namespace minikafka::ui
