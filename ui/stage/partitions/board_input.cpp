// What the mouse and the keyboard do on the board, apart from dragging flags.
#include "ui/stage/partitions/board_view.h"

namespace minikafka::ui {

void BoardView::press(QPointF at, const StripHit& hit, bool isDoubleClick)
{
    if (hit.flag)
        return;
    const Board shown = board();
    if (const MemberCard* member = shown.memberAt(at)) {
        m_model.selectMember(std::string(member->name));
    } else if (const PartitionInfo* named = shown.labelAt(at)) {
        m_model.openPartition(named->partition);
    } else if (hit.strip) {
        const PartitionInfo& log = shown.rows.at(*hit.strip).strip.log;
        if (isDoubleClick)
            return m_model.openPartition(log.partition);
        m_model.selectPartition(log.partition);
        m_model.selectRecord(hit.offset < log.highWatermark ? std::optional(hit.offset) : std::nullopt);
    }
}

bool BoardView::hover(std::optional<QPointF> at)
{
    const Board shown = at ? board() : Board();
    const PartitionInfo* named = at ? shown.labelAt(*at) : nullptr;
    const auto partition = named ? std::optional(named->partition) : std::nullopt;
    if (std::exchange(m_hoveredLabel, partition) != partition)
        update();
    return named || (at && shown.memberAt(*at));
}

void BoardView::turnWheel(const QWheelEvent& wheel)
{
    const int rows = rowsTurned(wheel, 40);
    if (m_layout.group.contains(wheel.position())) {
        m_firstCard += rows;
        refresh(true);
    } else if (!isPressed()) {
        m_scrollBar->setValue(m_scrollBar->value() + rows);
    }
}

bool BoardView::pressKey(int key)
{
    const int selected = m_model.selectedPartition();
    const PartitionInfo log = m_model.partition();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_model.selectPartition(std::clamp(selected + (key == Qt::Key_Up ? -1 : 1), 0, m_model.partitionCount() - 1));
        revealRow(m_model.selectedPartition());
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && log.highWatermark > log.logStartOffset) {
        const Offset first = std::max(log.logStartOffset, log.highWatermark - m_layout.cellCapacity);
        m_model.selectRecord(
            std::clamp(m_model.selectedOffset().value_or(log.highWatermark) + (key == Qt::Key_Left ? -1 : 1), first,
                       log.highWatermark - 1));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        m_model.openPartition(selected);
    } else {
        return false;
    }
    return true;
}

} // namespace minikafka::ui
