#include "ui/stage/strip/strip_view.h"

namespace minikafka::ui {

StripView::StripView(const Theme& theme, QWidget* parent)
    : QWidget(parent)
    , m_theme(theme)
    , m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();
}

void StripView::setPresented(bool isPresented)
{
    m_isPresented = isPresented;
    refresh(false);
}

void StripView::setActiveFlag(const std::optional<FlagId>& flag)
{
    if (std::exchange(m_activeFlag, flag) != flag)
        update();
}

void StripView::holdFlag(const FlagId& flag, Offset offset)
{
    m_movedFlag = {flag, offset, true};
    refresh(true);
}

void StripView::releaseFlag(bool moves)
{
    if (const auto held = std::exchange(m_movedFlag, std::nullopt); held && moves) {
        sendFlagMove(held->id, held->offset);
        m_movedFlag = {held->id, held->offset, false};
    }
    refresh(true);
}

std::optional<Offset> StripView::movedOffset(const FlagId& flag) const
{
    return m_movedFlag && m_movedFlag->id == flag ? std::optional(m_movedFlag->offset) : std::nullopt;
}

void StripView::forgetFlags()
{
    m_movedFlag.reset();
    m_input->forgetPress();
}

void StripView::settleMovedFlag(bool groupExists, bool isSettled)
{
    if (!groupExists || (isSettled && !isFlagHeld()))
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

bool StripView::event(QEvent* event)
{
    return (m_input && m_input->handle(*event)) || QWidget::event(event);
}

void StripView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colours().card);
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasPicture())
        paint({painter, colours()});
}

} // namespace minikafka::ui
