#include "ui/stage/strip/strip_view.h"

#include <cmath>

namespace minikafka::ui {

StripView::StripView(WindowModel& model) : m_model(model)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();

    m_edgeTimer.setInterval(16);
    m_edgeTimer.callOnTimeout(this, [this] { // The further past the edge a flag is pulled, the faster the log scrolls.
        const double beyond = dragFlag();
        scrollBy(std::copysign(2 + (std::abs(beyond) / 8) + (beyond * beyond / 900), beyond));
    });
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
        Command::Action action = command::Seek{held->offset};
        if (held->id.kind == FlagKind::Committed)
            action = command::Rewind{command::Rewind::To::Offset, held->offset};
        const auto& [topic, partition] = held->id.where;
        m_model.run(Command{action, topic, held->id.group, m_model.partitionCount() > 1 ? partition : anyPartition});
        m_hasMovedFlag = true;
        m_movedFlag = {held->id, held->offset, false};
    }
    refresh(true);
}

void StripView::forgetFlags()
{
    m_movedFlag.reset();
    endPress();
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

void StripView::revealRow(int row)
{
    m_scrollBar->setValue(std::clamp(m_scrollBar->value(), row - m_scrollBar->pageStep() + 1, row));
}

void StripView::describeForScreenReaders(const QString& text)
{
    if (text != accessibleDescription())
        setAccessibleDescription(text);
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
