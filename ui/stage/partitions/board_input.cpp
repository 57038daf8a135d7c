#include "ui/stage/partitions/board_input.h"

#include "core/base/text/text.h"
#include "core/teaching/narration/group_narration.h"
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace minikafka::ui {
namespace {

const BoardRow* rowAt(const Board& board, QPointF at, QRectF BoardRow::* part)
{
    const auto found = std::find_if(board.rows.begin(), board.rows.end(),
                                    [&](const BoardRow& row) { return (row.*part).contains(at); });
    return found == board.rows.end() ? nullptr : &*found;
}

const MemberCard* memberAt(const Board& board, QPointF at)
{
    const auto found = std::find_if(board.cards.begin(), board.cards.end(),
                                    [&](const BoardCard& card) { return card.isInView && card.rect.contains(at); });
    return found == board.cards.end() ? nullptr : found->member;
}

std::optional<int> numberOf(const BoardRow* row)
{
    return row ? std::optional(row->log.partition) : std::nullopt;
}

QString describeCell(const Board& board, const BoardRow& row, Offset offset)
{
    if (offset >= row.log.highWatermark && row.log.logEndOffset > row.log.highWatermark)
        return "The leader has more, but consumers may read it only when every copy in sync has it too.";
    if (offset >= row.log.highWatermark) {
        return QString("The next record in P%1 will get offset %2.").arg(row.log.partition).arg(row.log.highWatermark)
               + (board.isAwaited(row) ? "\nA fetch waits for it. The append itself will wake that fetch." : "");
    }
    QString text = QString("P%1, offset %2").arg(row.log.partition).arg(offset);
    for (const RecordPreview& record : row.tail ? row.tail->strip.records : std::vector<RecordPreview>{}) {
        if (record.offset == offset)
            text += QString("\nkey %1\nvalue %2")
                        .arg(record.key ? oneLine(*record.key) : "null",
                             record.valueKind == ValueKind::Json ? oneLine(record.value) : cellValue(record));
    }
    for (const LedgerRun& run : row.lane.runs)
        text += run.offsets.contains(offset) ? "\n" + toQt(fateLabel(run)) : "";
    return text;
}

QString describeGroup(const Board& board)
{
    constexpr std::array meanings{
        "It has no members. Its commits remain.", "The coordinator waits until every member has sent JoinGroup.",
        "All have joined. They wait for the leader's assignment.", "Each partition has its owner."};
    const GroupView& group = *board.group;
    return groupName(group.group)
           + toQt(concat(": ", nameOf(group.state), generationText(group), "\n",
                         meanings.at(static_cast<std::size_t>(group.state)), "\n",
                         board.hidesLag ? "" : concat("In total: ", group.lag.text(group.lanes.size()), ".\n"),
                         ledgerSentence(group.ledger)));
}

} // namespace

BoardInput::BoardInput(BoardView& view, WindowModel& model) : QObject(&view), m_view(view), m_model(model)
{
    view.installEventFilter(this);
    connect(&model, &WindowModel::topicChanged, this, [this] { m_drag.reset(); });
}

bool BoardInput::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut || type == QEvent::Hide)
        endDrag(false);
    if (type == QEvent::Leave || type == QEvent::Hide)
        m_view.setHovered({}, {});
    if (!m_model.showsBoard())
        return false;
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        if (type == QEvent::MouseMove)
            move(mouse->position());
        else if (mouse->button() != Qt::LeftButton || type == QEvent::MouseButtonRelease)
            endDrag(mouse->button() == Qt::LeftButton);
        else
            press(mouse->position(), type == QEvent::MouseButtonDblClick);
    } else if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        turnWheel(*wheel);
    } else if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), &m_view);
    } else if (const auto* key = dynamic_cast<QKeyEvent*>(event); key && m_drag) {
        if (key->key() == Qt::Key_Escape && type == QEvent::KeyPress)
            endDrag(false);
        event->accept(); // Which keeps a shortcut, such as the presenter's Esc, from taking the key.
    } else {
        return key && type == QEvent::KeyPress && pressKey(key->key());
    }
    return true;
}

void BoardInput::press(QPointF at, bool isDouble)
{
    m_view.setFocus(Qt::MouseFocusReason);
    const Board board = m_view.board();
    if (const MemberCard* member = memberAt(board, at)) {
        m_model.selectMember(std::string(member->name));
    } else if (const BoardRow* flagged = rowAt(board, at, &BoardRow::flag)) {
        m_drag = {flagged->log.partition, at.x(), at.x() - board.poleX(*flagged, flagged->committedAt)};
        m_view.setCursor(Qt::ClosedHandCursor);
    } else if (const BoardRow* named = rowAt(board, at, &BoardRow::label)) {
        m_model.openPartition(named->log.partition);
    } else if (const BoardRow* row = rowAt(board, at, &BoardRow::cells); row && isDouble) {
        m_model.openPartition(row->log.partition);
    } else if (row) {
        const Offset offset = floorToOffset(board.offsetAt(*row, at.x()));
        m_model.selectPartition(row->log.partition);
        m_model.selectRecord(offset < row->log.highWatermark ? std::optional(offset) : std::nullopt);
    }
}

void BoardInput::move(QPointF at)
{
    constexpr double slip = 4;
    const Board board = m_view.board();
    if (!m_drag) {
        const BoardRow* label = rowAt(board, at, &BoardRow::label);
        const BoardRow* flag = rowAt(board, at, &BoardRow::flag);
        m_view.setHovered(numberOf(label), numberOf(flag));
        m_view.setCursor(flag                           ? Qt::OpenHandCursor
                         : label || memberAt(board, at) ? Qt::PointingHandCursor
                                                        : Qt::ArrowCursor);
        return;
    }
    m_drag->hasMoved = m_drag->hasMoved || std::abs(at.x() - m_drag->pressedX) >= slip;
    for (const BoardRow& row : board.rows) {
        if (!m_drag->hasMoved || row.log.partition != m_drag->partition)
            continue;
        const Offset nearest = floorToOffset(std::max(board.offsetAt(row, at.x() - m_drag->gripX), row.first) + 0.5);
        m_view.holdFlag(row.log.partition, std::min(nearest, row.log.highWatermark));
    }
}

void BoardInput::endDrag(bool moves)
{
    if (const auto drag = std::exchange(m_drag, std::nullopt)) {
        m_view.unsetCursor();
        m_view.releaseFlag(moves && drag->hasMoved);
    }
}

void BoardInput::turnWheel(const QWheelEvent& wheel)
{
    constexpr int perRow = 40;
    m_wheelRest += wheel.angleDelta().y();
    const int rows = -m_wheelRest / perRow;
    m_wheelRest %= perRow;
    if (m_view.board().layout.group.contains(wheel.position()))
        m_view.scrollCards(rows);
    else if (!m_drag)
        m_view.scrollBar()->setValue(m_view.scrollBar()->value() + rows);
}

bool BoardInput::pressKey(int key)
{
    const int selected = m_model.selectedPartition();
    const PartitionInfo log = m_model.partition();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_model.selectPartition(std::clamp(selected + (key == Qt::Key_Up ? -1 : 1), 0, m_model.partitionCount() - 1));
        m_view.revealRow(m_model.selectedPartition());
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && log.highWatermark > log.logStartOffset) {
        const Offset first = std::max(log.logStartOffset, log.highWatermark - m_view.board().layout.cellCapacity);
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

QString BoardInput::toolTipAt(QPointF at) const
{
    const Board board = m_view.board();
    if (const MemberCard* member = memberAt(board, at))
        return oneLine(member->name) + (member->isLeader ? ", the leader: it works out who gets what\n" : "\n")
               + oneLine(member->ownsText) + "\n" + oneLine(member->doingText);
    if (board.group && board.layout.group.contains(at))
        return describeGroup(board);
    if (board.layout.producer.contains(at))
        return "The producer chooses the partition: the key's murmur2 hash, without its sign bit, modulo the number "
               "of partitions."
               + (board.routed ? "\n" + oneLine(routingText(board.routed->routing, board.routed->where.partition))
                               : "");
    if (const BoardRow* row = rowAt(board, at, &BoardRow::flag))
        return row->lane.committed
                   ? row->flagText + ": where the next owner starts. Drag it to reset the group on this partition."
                   : "The group has never committed here, so its lag is unknown, which is not the same as 0.";
    if (const BoardRow* row = rowAt(board, at, &BoardRow::label))
        return toQt(concat("Partition ", row->log.partition, ": ",
                           row->log.assignment ? row->log.assignment->text() : counted(row->log.recordCount, "record"),
                           ". Click to open all of it."));
    if (const BoardRow* row = rowAt(board, at, &BoardRow::cells))
        return describeCell(board, *row, floorToOffset(board.offsetAt(*row, at.x())));
    return {};
}

} // namespace minikafka::ui
