#include "ui/stage/strip/strip_view.h"

#include "ui/kit/text.h"

#include <QToolTip>

namespace minikafka::ui {

constexpr Milliseconds frameTime{16};

StripView::StripView(WindowModel& model) : m_model(model)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();

    m_clock.start();
    m_frameTimer.callOnTimeout(this, [this] {
        if (!isMoving())
            m_frameTimer.stop();
        update();
    });
    m_edgeTimer.callOnTimeout(this, [this] { // The further past the edge a flag is pulled, the faster the log scrolls.
        if (!hasPicture())
            return cancel();
        const double beyond = dragFlag();
        scrollBy(std::copysign(2 + (std::abs(beyond) / 8) + (beyond * beyond / 900), beyond));
    });
}

void StripView::setActiveFlag(const std::optional<FlagId>& flag)
{
    if (std::exchange(m_activeFlag, flag) != flag)
        update();
}

void StripView::releaseFlag(bool moves)
{
    if (const auto held = std::exchange(m_movedFlag, std::nullopt); held && moves) {
        Command::Action action = command::Seek{held->offset};
        if (held->id.kind == FlagKind::Committed)
            action = command::Rewind{command::Rewind::To::Offset, held->offset};
        const auto& [topic, partition] = held->id.where;
        const auto& topics = m_model.snapshot().topics;
        const auto info = std::ranges::find(topics, topic, &TopicInfo::name);
        const bool hasSeveral = info != topics.end() && info->partitions.size() > 1;
        m_model.run(Command{action, topic, held->id.group, hasSeveral ? partition : anyPartition});
        m_hasMovedFlag = true;
        m_movedFlag = {held->id, held->offset, false};
    }
    refresh(true);
}

void StripView::settleMovedFlag(bool groupExists)
{
    if (!groupExists || (m_model.isSettled() && !isFlagHeld()))
        m_movedFlag.reset();
}

void StripView::placeScrollBar(int rowCount, int rowCapacity, double right, double top, double height)
{
    constexpr int barWidth = 9;
    m_scrollBar->setRange(0, std::max(rowCount - rowCapacity, 0));
    m_scrollBar->setPageStep(rowCapacity);
    m_scrollBar->setGeometry(qRound(right) - barWidth, qRound(top), barWidth, qRound(height));
    m_scrollBar->setVisible(rowCount > rowCapacity);
}

void StripView::describeForScreenReaders(const QString& text)
{
    if (text != accessibleDescription())
        setAccessibleDescription(text);
}

void StripView::showFrames()
{
    if (m_frameTimer.isActive())
        return; // The timer will repaint the widget.
    if (isMoving())
        m_frameTimer.start(frameTime);
    else
        update();
}

void StripView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colours().card);
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasPicture())
        paint({painter, colours()});
}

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
        m_edgeTimer.start(frameTime);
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
    if (hasPicture()) // A click can lead to another view.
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
