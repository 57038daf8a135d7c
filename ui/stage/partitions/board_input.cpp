// What the mouse and the keyboard do on the board, apart from dragging flags.
#include "ui/stage/partitions/board_view.h"

namespace minikafka::ui {
namespace {

class BoardInput final : public StripInput {
public:
    BoardInput(BoardView& view, WindowModel& model) : StripInput(view), m_board(view), m_model(model) {}

private:
    void press(QPointF at, const StripHit& hit, bool isDoubleClick) override
    {
        if (hit.flag)
            return;
        const Board board = m_board.board();
        if (const MemberCard* member = board.memberAt(at)) {
            m_model.selectMember(std::string(member->name));
        } else if (const PartitionInfo* named = board.labelAt(at)) {
            m_model.openPartition(named->partition);
        } else if (hit.strip) {
            const PartitionInfo& log = board.rows.at(*hit.strip).strip.log;
            if (isDoubleClick)
                return m_model.openPartition(log.partition);
            m_model.selectPartition(log.partition);
            m_model.selectRecord(hit.offset < log.highWatermark ? std::optional(hit.offset) : std::nullopt);
        }
    }

    bool hover(std::optional<QPointF> at) override
    {
        const Board board = at ? m_board.board() : Board();
        const PartitionInfo* named = at ? board.labelAt(*at) : nullptr;
        m_board.setHoveredLabel(named ? std::optional(named->partition) : std::nullopt);
        return named || (at && board.memberAt(*at));
    }

    void turnWheel(const QWheelEvent& wheel) override
    {
        const int rows = rowsTurned(wheel, 40);
        if (m_board.board().layout.group.contains(wheel.position()))
            m_board.scrollCards(rows);
        else if (!isPressed())
            m_board.scrollBar()->setValue(m_board.scrollBar()->value() + rows);
    }

    bool pressKey(int key) override
    {
        const int selected = m_model.selectedPartition();
        const PartitionInfo log = m_model.partition();
        if (key == Qt::Key_Up || key == Qt::Key_Down) {
            m_model.selectPartition(
                std::clamp(selected + (key == Qt::Key_Up ? -1 : 1), 0, m_model.partitionCount() - 1));
            m_board.revealRow(m_model.selectedPartition());
        } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && log.highWatermark > log.logStartOffset) {
            const Offset first = std::max(log.logStartOffset, log.highWatermark - m_board.board().layout.cellCapacity);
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

    [[nodiscard]] QString toolTipAt(QPointF at) const override { return m_board.board().toolTipAt(at); }

    BoardView& m_board;
    WindowModel& m_model;
};

} // namespace

std::unique_ptr<StripInput> makeBoardInput(BoardView& view, WindowModel& model)
{
    return std::make_unique<BoardInput>(view, model);
}

} // namespace minikafka::ui
