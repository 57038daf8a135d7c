// Draws the group's side of the board: its state, a card for each member, and wires to what each owns.
#include "core/base/text/text.h"
#include "ui/kit/text.h"
#include "ui/stage/partitions/board.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

using Status = MemberCard::Status;

bool isInTrouble(const MemberCard& member)
{
    return member.status == Status::Crashed || member.status == Status::Frozen || member.status == Status::Evicted;
}

QColor statusColour(const MemberCard& member, const Colours& colours)
{
    return isInTrouble(member)                    ? colours.danger
           : member.status == Status::Rebalancing ? colours.warning
                                                  : colours.muted;
}

QString ownedText(const MemberCard& member)
{
    return oneLine(member.ownsText).section("owns ", -1);
}

QString statusWord(const MemberCard& member)
{
    switch (member.status) {
    case Status::Rebalancing: return "joins";
    case Status::Idle: return "idle";
    case Status::Frozen: return "frozen";
    case Status::Crashed: return "crashed";
    case Status::Evicted: return "out";
    default: return ownedText(member);
    }
}

QString firstThatFits(const QFont& font, const QStringList& texts, double room)
{
    const auto fits = [&](const QString& text) { return QFontMetricsF(font).horizontalAdvance(text) <= room; };
    const auto found = std::find_if(texts.begin(), texts.end(), fits);
    return found == texts.end() ? texts.back() : *found;
}

void paintCard(QPainter& painter, const Board& board, const BoardCard& card)
{
    const Colours& colours = *board.colours;
    const MemberCard& member = *card.member;
    const double unit = board.layout.unit;
    const int lines = board.layout.cardLines;
    const double radius = (lines == 1 ? 4 : 7) * unit;
    const bool isAway = isInTrouble(member) || member.status == Status::Idle;
    painter.setPen(QPen(card.colour, (card.isSelected ? 2 : 1) * unit, isAway ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(card.isSelected ? mixed(colours.card, card.colour, 0.1) : colours.card);
    painter.drawRoundedRect(card.rect, radius, radius);

    const QRectF inside
        = card.rect.adjusted(7 * unit, (lines > 1 ? 2 : 0) * unit, -6 * unit, (lines > 1 ? -3 : 0) * unit);
    if (member.progress > 0 && lines > 1)
        painter.fillRect(
            QRectF(inside.left(), card.rect.bottom() - (3 * unit), inside.width() * member.progress, 2 * unit),
            card.colour);
    const auto line = [&](int index) {
        const double height = inside.height() / lines;
        return QRectF(inside.left(), inside.top() + (index * height), inside.width(), height);
    };

    QStringList marks;
    if (member.isSlowed)
        marks << "slow";
    if (member.isLeader)
        marks << "leader";
    const QString aside = lines == 1                            ? statusWord(member)
                          : lines == 2 && !member.owned.empty() ? ownedText(member)
                                                                : marks.join(", ");
    const QFont small = board.font(10.5);
    const double asideWidth = std::min(QFontMetricsF(small).horizontalAdvance(aside) + 1, inside.width() * 0.46);
    drawFitted(painter, line(0).adjusted(0, 0, -asideWidth - (3 * unit), 0), oneLine(member.name),
               board.font(lines == 1 ? 10.5 : 12, QFont::DemiBold), card.colour, Qt::AlignLeft, Qt::ElideMiddle);
    drawFitted(painter, line(0).adjusted(inside.width() - asideWidth, 0, 0, 0), aside, small,
               lines == 1 ? statusColour(member, colours) : colours.muted, Qt::AlignRight);
    if (lines == 3)
        drawFitted(painter, line(1), oneLine(member.ownsText), board.font(11.5), colours.text);
    if (lines > 1)
        drawFitted(painter, line(lines - 1),
                   (lines == 2 && member.status == Status::Idle ? "idle: " : "") + oneLine(member.doingText), small,
                   statusColour(member, colours));
}

void paintHeading(QPainter& painter, const Board& board, bool isRebalancing)
{
    const GroupView& group = *board.group;
    const double unit = board.layout.unit;
    const QRectF line(board.layout.cards.left() + (2 * unit), board.layout.group.top() + (6 * unit),
                      board.layout.cards.width() - (2 * unit), 17 * unit);
    drawFitted(painter, line, "group " + groupName(group.group), board.font(13, QFont::DemiBold), board.colours->text,
               Qt::AlignLeft, Qt::ElideMiddle);
    const QString state = toQt(nameOf(group.state));
    const QFont font = board.font(11, isRebalancing ? QFont::DemiBold : QFont::Normal);
    const QString text
        = group.generation == unknownGeneration
              ? state
              : firstThatFits(font,
                              {QString("%1 · generation %2").arg(state).arg(group.generation),
                               QString("%1 · gen %2").arg(state).arg(group.generation),
                               QString("%1 · gen %2").arg(QString(state).remove("Rebalance")).arg(group.generation)},
                              line.width());
    drawFitted(painter, line.translated(0, 16 * unit), text, font,
               isRebalancing ? board.colours->warning : board.colours->muted);
}

void paintFooting(QPainter& painter, const Board& board)
{
    const GroupView& group = *board.group;
    const double unit = board.layout.unit;
    const QRectF line(board.layout.cards.left() + (2 * unit), board.layout.cards.bottom() - unit,
                      board.layout.cards.width() - (2 * unit), 18 * unit);
    const std::int64_t unknown = group.lag.unknownPartitions();
    const QString lag = board.hidesLag ? "?" : number(group.lag.known);
    const QFont font = board.font(11.5, QFont::DemiBold);
    const QString text = group.lag.uncommittedPartitions == std::ssize(group.lanes) ? "no commit yet"
                         : unknown == std::ssize(group.lanes)                       ? "lag unknown"
                         : unknown == 0                                             ? "total lag " + lag
                                                                                    : firstThatFits(font,
                                                                                                    {QString("lag %1 on %2 of %3 partitions")
                                                                                                         .arg(lag)
                                                                                                         .arg(std::ssize(group.lanes) - unknown)
                                                                                                         .arg(group.lanes.size()),
                                                                                                     QString("lag %1 on %2 of %3")
                                                                                                         .arg(lag)
                                                                                                         .arg(std::ssize(group.lanes) - unknown)
                                                                                                         .arg(group.lanes.size())},
                                                                                                    line.width());
    drawFitted(painter, line, text, font, board.colours->text);

    const auto hidden
        = std::count_if(board.cards.begin(), board.cards.end(), [](const auto& it) { return !it.isInView; });
    const QString aside = hidden > 0 ? QString("%1 more ↕").arg(hidden) : oneLine(group.protocol);
    drawFitted(painter, line,
               firstThatFits(board.font(10.5), {aside, aside.section('-', 0, 0), {}},
                             line.width() - QFontMetricsF(font).horizontalAdvance(text) - (6 * unit)),
               board.font(10.5), board.colours->muted, Qt::AlignRight);
}

/// A fetch that the broker holds stands where the next record will be.
void paintWaiting(QPainter& painter, const Board& board, const BoardRow& row, double left)
{
    const double unit = board.layout.unit;
    const std::int64_t outside = row.tail ? row.tail->longPolls : 0;
    const QString text = outside <= 1 ? "waits" : number(outside) + " wait";
    const QColor colour = outside == 0 ? row.colour : board.colours->muted;
    const QFont font = board.font(10, QFont::DemiBold);
    const double height = std::min(16 * unit, row.cells.height());
    const QRectF pill(left + (5 * unit), row.cells.center().y() - (height / 2),
                      QFontMetricsF(font).horizontalAdvance(text) + (10 * unit), height);
    if (board.layout.detail == BoardLayout::Detail::Compact && pill.right() > board.layout.plotRight)
        return; // The dashes of its wire have to do.
    painter.setPen(QPen(colour, 1));
    painter.setBrush(board.colours->card);
    painter.drawRoundedRect(pill, height / 2, height / 2);
    drawFitted(painter, pill, text, font, colour, Qt::AlignHCenter, Qt::ElideNone);
}

} // namespace

void paintWires(QPainter& painter, const Board& board)
{
    const BoardLayout& layout = board.layout;
    const bool isCompact = layout.detail == BoardLayout::Detail::Compact;
    for (const BoardRow& row : board.rows) {
        if (row.log.isOffline)
            continue;
        const double end = board.poleX(row, row.endAt);
        const double y = row.cells.center().y();
        const TopicPartition where{board.topic->info.name, row.log.partition};
        for (const BoardCard& card : board.cards) {
            const MemberCard& member = *card.member;
            if (!member.owned.contains(where))
                continue;
            // One that the group has gone on without may still believe that it owns this.
            const bool isDead = isInTrouble(member);
            const QPen pen(withAlpha(isDead ? board.colours->danger : card.colour, card.isInView ? 1 : 0.35),
                           (card.isSelected && !isDead ? 2.2 : 1.5) * layout.unit,
                           isDead                             ? Qt::DotLine
                           : member.status == Status::Waiting ? Qt::DashLine
                                                              : Qt::SolidLine,
                           Qt::FlatCap);
            const double from = isCompact ? layout.wiresLeft : end + (5 * layout.unit);
            const QPointF bend(std::max(from, layout.plotRight + (10 * layout.unit)), y);
            QPainterPath path = wire(bend, {card.rect.left(), card.rect.center().y()});
            path.moveTo(from, y);
            path.lineTo(bend);
            painter.strokePath(path, pen);
        }
        if (isCompact && board.group && end + (4 * layout.unit) < layout.plotRight) { // It leads the eye to the lag.
            painter.setPen(QPen(board.colours->border, 1));
            painter.drawLine(QPointF(end + (4 * layout.unit), y), QPointF(layout.plotRight, y));
        }
        if (board.isAwaited(row))
            paintWaiting(painter, board, row, end);
    }
}

void paintGroup(QPainter& painter, const Board& board)
{
    const double unit = board.layout.unit;
    const bool isRebalancing
        = board.group && board.group->state != group::State::Stable && board.group->state != group::State::Empty;
    painter.setPen(isRebalancing ? QPen(board.colours->warning, 1.5 * unit) : QPen(board.colours->outline, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(board.layout.group, 9 * unit, 9 * unit);
    if (board.group) {
        paintHeading(painter, board, isRebalancing);
        paintFooting(painter, board);
    }
    for (const BoardCard& card : board.cards) {
        if (card.isInView)
            paintCard(painter, board, card);
    }
    if (!board.cards.empty())
        return;
    painter.setFont(board.font(12.5));
    painter.setPen(board.colours->muted);
    painter.drawText(board.layout.cards, Qt::AlignCenter | Qt::TextWordWrap,
                     QString(board.group ? "No members." : "No group reads this topic yet.")
                         + (board.showsHints ? "\n\nPress Add member, or click P0 to read by hand." : ""));
}

} // namespace minikafka::ui
