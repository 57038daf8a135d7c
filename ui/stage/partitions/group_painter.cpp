// Draws the group's side of the board: its state, a card for each member, and wires to the partitions that each owns.
#include "ui/kit/text.h"
#include "ui/stage/partitions/board.h"

namespace minikafka::ui {
namespace {

using Status = MemberCard::Status;

QColor statusColour(const MemberCard& member, const Colours& colours)
{
    if (member.isInTrouble())
        return colours.danger;
    return member.status == Status::Rebalancing ? colours.warning : colours.muted;
}

/// The words beside a member's name. A card with fewer lines must say more there.
QString asideOf(const MemberCard& member, int lines)
{
    static const std::map<Status, QString> words{{Status::Rebalancing, "joins"}, {Status::Idle, "idle"},
                                                 {Status::Frozen, "frozen"},     {Status::Crashed, "crashed"},
                                                 {Status::Away, "stopped"},      {Status::Evicted, "out"}};
    if (lines == 1 && words.contains(member.status) && (member.isInTrouble() || !member.target))
        return words.at(member.status);
    if (lines == 1 || (lines == 2 && !(member.isWorker ? member.held.empty() : member.owned.empty())))
        return oneLine(member.ownsText).section(member.isWorker ? "holds " : "owns ", -1);
    QStringList notes{member.isSlowed ? "slow" : member.isStatic ? "static" : "", member.isLeader ? "leader" : ""};
    notes.removeAll("");
    return notes.join(", ");
}

void paintCard(const Canvas& canvas, const Board& board, const BoardCard& card)
{
    const Colours& colours = canvas.colours;
    const MemberCard& member = *card.member;
    const double unit = board.layout.unit;
    const int lines = board.layout.cardLines;
    const double radius = (lines == 1 ? 4 : 7) * unit;
    const bool isAway = member.isInTrouble() || member.status == Status::Idle;
    canvas.drawBox(card.rect, radius,
                   QPen(card.colour, (card.isSelected ? 2 : 1) * unit, isAway ? Qt::DashLine : Qt::SolidLine),
                   card.isSelected ? mixed(colours.card, card.colour, 0.1) : colours.card);

    const QRectF inside
        = card.rect.adjusted(7 * unit, (lines > 1 ? 2 : 0) * unit, -6 * unit, (lines > 1 ? -3 : 0) * unit);
    if (member.progress > 0 && lines > 1)
        canvas.painter.fillRect(
            QRectF(inside.left(), card.rect.bottom() - (3 * unit), inside.width() * member.progress, 2 * unit),
            card.colour);
    const auto line = [&](int index) {
        const double height = inside.height() / lines;
        return QRectF(inside.left(), inside.top() + (index * height), inside.width(), height);
    };

    const QString aside = asideOf(member, lines);
    const QFont small = board.font(10.5);
    const double asideWidth = std::min(textWidth(aside, small) + 1, inside.width() * 0.46);
    canvas.drawText(line(0).adjusted(0, 0, -asideWidth - (3 * unit), 0), oneLine(member.name),
                    board.boldFont(lines == 1 ? 10.5 : 12), card.colour, Qt::AlignLeft, Qt::ElideMiddle);
    canvas.drawText(line(0).adjusted(inside.width() - asideWidth, 0, 0, 0), aside, small,
                    lines == 1 ? statusColour(member, colours) : colours.muted, Qt::AlignRight);
    if (lines == 3)
        canvas.drawText(line(1), oneLine(member.ownsText), board.font(11.5), colours.text);
    if (lines > 1)
        canvas.drawText(line(lines - 1),
                        (lines == 2 && member.status == Status::Idle ? "idle: " : "") + oneLine(member.doingText),
                        small, statusColour(member, colours));
}

void paintHeading(const Canvas& canvas, const Board& board, bool isRebalancing)
{
    const GroupView& group = *board.group;
    const double unit = board.layout.unit;
    const QRectF line(board.layout.cards.left() + (2 * unit), board.layout.group.top() + (6 * unit),
                      board.layout.cards.width() - (2 * unit), 17 * unit);
    canvas.drawText(line, "group " + groupName(group.group), board.boldFont(13), canvas.colours.text, Qt::AlignLeft,
                    Qt::ElideMiddle);
    const QString state = group.queue ? "share group" : toQt(nameOf(group.state));
    const QFont font = isRebalancing ? board.boldFont(11) : board.font(11);
    QStringList texts{state};
    if (group.generation != unknownGeneration) {
        const QString generation = QString::number(group.generation);
        if (group.type == group::Type::Consumer)
            texts = {state + " · epoch " + generation};
        else
            texts = {state + " · generation " + generation, state + " · gen " + generation,
                     QString(state).remove("Rebalance") + " · gen " + generation};
    }
    canvas.drawText(line.translated(0, 16 * unit), firstThatFits(texts, font, line.width()), font,
                    isRebalancing ? canvas.colours.warning : canvas.colours.muted);
}

/// The group's total lag, from the longest text to the shortest.
QStringList totalLagTexts(const Board& board)
{
    const TotalLag& lag = board.group->lag;
    const std::int64_t partitions = std::ssize(board.group->lanes);
    const QString total = board.hidesLag ? "?" : number(lag.known);
    if (lag.uncommittedPartitions == partitions)
        return {"no commit yet"};
    if (lag.unknownPartitions() == partitions)
        return {"lag unknown"};
    if (lag.unknownPartitions() == 0)
        return {"total lag " + total};
    const QString partial
        = QString("lag %1 on %2 of %3").arg(total).arg(partitions - lag.unknownPartitions()).arg(partitions);
    return {partial + " partitions", partial};
}

void paintFooting(const Canvas& canvas, const Board& board)
{
    const GroupView& group = *board.group;
    const double unit = board.layout.unit;
    const QRectF line(board.layout.cards.left() + (2 * unit), board.layout.cards.bottom() - unit,
                      board.layout.cards.width() - (2 * unit), 18 * unit);
    const QFont font = board.boldFont(11.5);
    const QString text = firstThatFits(totalLagTexts(board), font, line.width());
    canvas.drawText(line, text, font, canvas.colours.text);

    const auto hidden = std::ranges::count(board.cards, false, &BoardCard::isInView);
    const QString aside = hidden > 0 ? QString("%1 more ↕").arg(hidden) : oneLine(group.protocol);
    const QString unreadable = "+" + number(group.lag.unreadable);
    const bool isPilingUp = group.lag.unreadable > 0 && hidden == 0;
    const QStringList texts = isPilingUp ? QStringList{unreadable + " not readable", unreadable, {}}
                                         : QStringList{aside, aside.section('-', 0, 0), {}};
    const double room = line.width() - textWidth(text, font) - (6 * unit);
    canvas.drawText(line, firstThatFits(texts, board.font(10.5), room), board.font(10.5),
                    isPilingUp ? canvas.colours.warning : canvas.colours.muted, Qt::AlignRight);
}

/// A word after the end of a log: "waits" for a fetch that waits in the broker, or "unread".
void paintPill(const Canvas& canvas, const Board& board, const BoardRow& row, const QString& text, const QColor& colour)
{
    const double unit = board.layout.unit;
    const QFont font = board.boldFont(10);
    const double height = std::min(16 * unit, row.strip.rect.height());
    QRectF pill(row.strip.endX() + (5 * unit), row.strip.rect.center().y() - (height / 2),
                textWidth(text, font) + (10 * unit), height);
    if (board.layout.isCompact() && pill.right() > board.layout.plotRight) {
        if (colour != canvas.colours.warning)
            return; // There is no room. The dashed wire still shows the wait.
        pill.moveRight(board.layout.group.left() - (4 * unit));
    }
    canvas.drawBox(pill, height / 2, QPen(colour, 1), canvas.colours.card);
    canvas.drawLabel(pill, text, font, colour);
}

/// A wire from the end of a log to a member.
QPainterPath wireTo(const BoardLayout& layout, const BoardRow& row, const BoardCard& card)
{
    const double y = row.strip.rect.center().y();
    const double from = layout.isCompact() ? layout.wiresLeft : row.strip.endX() + (5 * layout.unit);
    const QPointF bend(std::max(from, layout.wiresLeft), y);
    QPainterPath path = wire(bend, {card.rect.left(), card.rect.center().y()});
    path.moveTo(from, y);
    path.lineTo(bend);
    return path;
}

/// The target: a wide, pale band lies where the member's wire will be.
void paintTargets(const Canvas& canvas, const Board& board, const BoardRow& row)
{
    for (const BoardCard& card : board.cards) {
        const MemberCard& member = *card.member;
        if (member.target && member.target->contains(row.strip.where) && !member.owned.contains(row.strip.where))
            canvas.painter.strokePath(
                wireTo(board.layout, row, card),
                QPen(withAlpha(card.colour, 0.3), 7 * board.layout.unit, Qt::SolidLine, Qt::FlatCap));
    }
}

} // namespace

void paintWires(const Canvas& canvas, const Board& board)
{
    const BoardLayout& layout = board.layout;
    const bool isRebalancing
        = board.group && !board.cards.empty()
          && (board.group->isRebalancing() || std::ranges::any_of(board.cards, [](const BoardCard& it) {
                  return it.member->status == Status::Rebalancing;
              }));
    for (const BoardRow& row : board.rows)
        paintTargets(canvas, board, row);
    for (const BoardRow& row : board.rows) {
        if (row.strip.log.isOffline)
            continue;
        const double end = row.strip.endX();
        const double y = row.strip.rect.center().y();
        for (const BoardCard& card : board.cards) {
            const MemberCard& member = *card.member;
            const bool holdsHere
                = std::ranges::count(member.held, row.strip.where.partition, &HeldRecords::partition) > 0;
            if (!member.owned.contains(row.strip.where) && !holdsHere)
                continue;
            // A member that the group has removed may still believe that it owns the partition.
            const bool isDead = member.isInTrouble();
            const Qt::PenStyle style
                = member.status == Status::Waiting || (member.isWorker && !holdsHere) ? Qt::DashLine : Qt::SolidLine;
            const QPen pen(withAlpha(isDead ? canvas.colours.danger : card.colour, card.isInView ? 1 : 0.35),
                           (card.isSelected && !isDead ? 2.2 : 1.5) * layout.unit, isDead ? Qt::DotLine : style,
                           Qt::FlatCap);
            canvas.painter.strokePath(wireTo(layout, row, card), pen);
        }
        // This line leads the eye to the lag.
        if (layout.isCompact() && board.group && end + (4 * layout.unit) < layout.plotRight)
            canvas.drawLine({QPointF(end + (4 * layout.unit), y), QPointF(layout.plotRight, y)}, canvas.colours.border);
        if (isRebalancing && !row.owner)
            paintPill(canvas, board, row, "unread", canvas.colours.warning);
        else if (board.isAwaited(row) && row.strip.log.logEndOffset == row.strip.log.highWatermark)
            paintPill(canvas, board, row, row.longPolls <= 1 ? "waits" : number(row.longPolls) + " wait",
                      row.longPolls == 0 ? row.colour : canvas.colours.muted);
    }
}

void paintGroup(const Canvas& canvas, const Board& board)
{
    const double unit = board.layout.unit;
    const bool isRebalancing = board.group && board.group->isRebalancing();
    canvas.drawBox(board.layout.group, 9 * unit,
                   isRebalancing ? QPen(canvas.colours.warning, 1.5 * unit) : QPen(canvas.colours.outline, 1));
    if (board.group) {
        paintHeading(canvas, board, isRebalancing);
        paintFooting(canvas, board);
    }
    for (const BoardCard& card : board.cards) {
        if (card.isInView)
            paintCard(canvas, board, card);
    }
    if (!board.cards.empty())
        return;
    if (board.group && board.group->hasUnknownMembers)
        return canvas.drawNote(board.layout.cards, toQt(unknownMembersText), board.font(12.5), Qt::AlignCenter);
    if (board.group && board.group->queue)
        return canvas.drawNote(board.layout.cards,
                               QString("No workers.") + (board.showsHints ? "\n\nPress Add worker." : ""),
                               board.font(12.5), Qt::AlignCenter);
    const QString hint = board.showsHints ? "\n\nPress Add member, or click P0 to read by hand." : "";
    canvas.drawNote(board.layout.cards, (board.group ? "No members." : "No group reads this topic yet.") + hint,
                    board.font(12.5), Qt::AlignCenter);
}

} // namespace minikafka::ui
