#include "ui/stage/strip/strip_input.h"

#include "ui/kit/text.h"
#include "ui/stage/strip/strip_view.h"

#include <QToolTip>

#include <cmath>

namespace minikafka::ui {

StripInput::StripInput(StripView& view) : m_view(view)
{
    m_edgeTimer.setInterval(16);
    m_edgeTimer.callOnTimeout(&view, [this] { scrollAtEdge(); });
}

bool StripInput::handle(QEvent& event)
{
    const QEvent::Type type = event.type();
    if (type == QEvent::FocusOut || type == QEvent::Hide)
        cancel();
    if ((type == QEvent::FocusOut || type == QEvent::Hide || type == QEvent::Leave) && !m_press) {
        m_view.setActiveFlag(std::nullopt);
        hover(std::nullopt);
    }
    if ((!event.isInputEvent() && type != QEvent::ToolTip) || !m_view.hasPicture())
        return false;

    if (const auto* mouse = dynamic_cast<QMouseEvent*>(&event)) {
        handleMouse(*mouse);
    } else if (const auto* wheel = dynamic_cast<QWheelEvent*>(&event)) {
        turnWheel(*wheel);
    } else if (const auto* help = dynamic_cast<QHelpEvent*>(&event)) {
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), &m_view);
    } else if (const auto* key = dynamic_cast<QKeyEvent*>(&event); key && m_press) {
        if (key->key() == Qt::Key_Escape && type == QEvent::KeyPress)
            cancel();
        event.accept(); // This keeps a shortcut, such as the presenter's Esc, from taking the key.
    } else {
        return key && type == QEvent::KeyPress && pressKey(key->key());
    }
    return true;
}

void StripInput::handleMouse(const QMouseEvent& mouse)
{
    m_pointer = mouse.position();
    if (mouse.type() == QEvent::MouseMove)
        return m_press ? move() : showHover();
    if (mouse.button() != Qt::LeftButton)
        return cancel();
    if (mouse.type() == QEvent::MouseButtonRelease)
        return release();

    m_view.setFocus(Qt::MouseFocusReason);
    const StripHit hit = hitTest(m_view.strips(), m_pointer);
    m_press = {m_pointer, hit.flag};
    m_view.setActiveFlag(hit.flag ? std::optional(hit.flag->id) : std::nullopt);
    if (hit.flag)
        m_view.setCursor(Qt::ClosedHandCursor);
    press(m_pointer, hit, mouse.type() == QEvent::MouseButtonDblClick);
}

void StripInput::showHover()
{
    const auto flag = hitTest(m_view.strips(), m_pointer).flag;
    const Qt::CursorShape cursor = hover(m_pointer) ? Qt::PointingHandCursor : Qt::ArrowCursor;
    m_view.setCursor(flag ? Qt::OpenHandCursor : cursor);
    m_view.setActiveFlag(flag ? std::optional(flag->id) : std::nullopt);
}

void StripInput::move()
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

double StripInput::dragFlag()
{
    const FlagId id = m_press->flag->id;
    const std::vector<Strip> strips = m_view.strips();
    const auto strip = std::ranges::find(strips, id.where, &Strip::where);
    if (strip == strips.end())
        return 0;
    const double x = m_press->flag->poleX + m_pointer.x() - m_press->at.x();
    const double inPlot = strip->viewport.xInPlot(strip->viewport.offsetAt(x));
    const Offset offset = strip->viewport.nearestBoundary(inPlot, strip->log.logStartOffset, strip->log.highWatermark);
    m_view.holdFlag(id, offset);
    return x - inPlot;
}

/// The further past the edge that a flag is pulled, the faster the log scrolls under it.
void StripInput::scrollAtEdge()
{
    const double beyond = dragFlag();
    scrollBy(std::copysign(2 + (std::abs(beyond) / 8) + (beyond * beyond / 900), beyond));
}

void StripInput::release()
{
    const auto pressed = m_press;
    forgetPress();
    if (pressed && !pressed->hasMoved)
        click(m_pointer, pressed->flag);
    else if (pressed && pressed->flag)
        m_view.releaseFlag(m_view.movedOffset(pressed->flag->id) != pressed->flag->offset);
    m_view.setCursor(hitTest(m_view.strips(), m_pointer).flag ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void StripInput::cancel()
{
    const bool holdsFlag = m_press && m_press->flag && m_press->hasMoved;
    forgetPress();
    if (holdsFlag)
        m_view.releaseFlag(false);
}

void StripInput::forgetPress()
{
    m_press.reset();
    m_edgeTimer.stop();
    m_view.unsetCursor();
}

int StripInput::rowsTurned(const QWheelEvent& wheel, int anglePerRow)
{
    const int angle = m_wheelRest + wheel.angleDelta().y();
    m_wheelRest = angle % anglePerRow;
    return -angle / anglePerRow;
}

} // namespace minikafka::ui
