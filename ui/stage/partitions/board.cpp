#include "ui/stage/partitions/board.h"

#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/cell_text.h"
#include "ui/stage/strip/queue_marks.h"

namespace minikafka::ui {
namespace {

/// Stacks `count` items in `room`. Returns how many fit, and how high each can be.
std::pair<int, double> stack(double room, int count, double lowest, double highest)
{
    const int capacity = std::max(static_cast<int>(room / lowest), 1);
    return {capacity, std::floor(std::min(room / std::clamp(count, 1, capacity), highest))};
}

QString describeCell(const Board& board, const BoardRow& row, Offset offset)
{
    const PartitionInfo& log = row.strip.log;
    if (offset >= log.highWatermark)
        return describeLogEnd(log, QString("The next record in P%1").arg(log.partition), board.isAwaited(row));
    QString text
        = QString("P%1, offset %2").arg(log.partition).arg(offset) + describeRecord(row.strip.recordAt(offset));
    if (row.lane.queue)
        text += "\n" + describeQueueCell(*row.lane.queue, offset);
    for (const LedgerRun& run : row.lane.runs)
        text += run.offsets.contains(offset) ? "\n" + toQt(fateLabel(run)) : "";
    return text;
}

QString describeGroup(const Board& board)
{
    constexpr std::array meanings{"It has no members. Its commits remain.",
                                  "The coordinator waits until every member has sent JoinGroup.",
                                  "All have joined. They wait for the leader's assignment.",
                                  "Each partition has its owner.",
                                  "It has changed. The broker computes a new target at the next heartbeat.",
                                  "Members are moving to the target. A pale band shows where a partition will go."};
    const GroupView& group = *board.group;
    if (group.queue)
        return groupName(group.group)
               + " is a share group. Its workers share the partitions, and take the records one by one.\n"
               + toQt(ledgerSentence(group.ledger));
    return groupName(group.group)
           + toQt(concat(": ", nameOf(group.state), generationText(group), "\n",
                         meanings.at(static_cast<std::size_t>(group.state)), "\n",
                         board.hidesLag ? "" : concat("In total: ", group.lag.text(group.lanes.size()), ".\n"),
                         group.lag.unreadable > 0
                             ? concat(withCommas(group.lag.unreadable),
                                      " more are above the high watermark, where no consumer may read them.\n")
                             : "",
                         ledgerSentence(group.ledger)));
}

} // namespace

BoardLayout BoardLayout::of(QSizeF size, int partitions, int members, Offset longestLog, bool isPresented)
{
    BoardLayout it;
    const double fit = std::clamp(std::min(size.width() / 780, size.height() / 270), 1.0, 4.0);
    const double unit = it.unit = isPresented ? fit : 1 + ((fit - 1) * 0.6);
    const bool isNarrow = size.width() < 700 * unit;

    const double groupWidth = (isNarrow ? 166 : 178) * unit;
    it.group = {size.width() - groupWidth, 1, groupWidth - 1, size.height() - 2};
    it.cards = it.group.adjusted(7 * unit, 41 * unit, -7 * unit, -21 * unit);
    std::tie(it.cardCapacity, it.cardHeight) = stack(it.cards.height(), members, 16 * unit, 92 * unit);
    it.cardsTop = it.cards.center().y() - (it.cardHeight * std::min(members, it.cardCapacity) / 2);
    it.cardLines = it.cardHeight >= 47 * unit ? 3 : it.cardHeight >= 33 * unit ? 2 : 1;

    const bool hasChoice = partitions > 1; // With one partition, more cells take the producer's place.
    it.producer = {1, 0, (!hasChoice ? 0 : isNarrow ? 92 : 108) * unit, 80 * unit};
    it.producer.moveCenter({it.producer.center().x(), size.height() / 2});
    std::tie(it.rowCapacity, it.rowHeight) = stack(size.height(), partitions, 19 * unit, 104 * unit);
    it.detail = it.rowHeight >= 74 * unit ? Detail::Full : it.rowHeight >= 53 * unit ? Detail::Medium : Detail::Compact;
    const double height = it.rowHeight * std::min(it.rowCapacity, partitions);
    const double left = it.producer.right() + ((!hasChoice ? 0 : isNarrow ? 12 : 20) * unit);
    it.rows = {left, std::floor((size.height() - height) / 2), it.group.left() - left, height};

    const auto digits = [](std::int64_t value) { return static_cast<double>(QString::number(value).size()); };
    const double length = digits(longestLog);
    const double lagWidth = std::max(66.0, 34 + (9 * length)) * unit;
    it.plotLeft = std::round(left + ((20 + (8 * digits(partitions - 1))) * unit));
    it.wiresLeft = it.group.left() - (46 * unit);
    // With several members the wires cross, and need room of their own beside the labels.
    const double labelsRight = it.isCompact() ? it.wiresLeft : it.group.left() - (members > 1 ? 34 * unit : 0);
    it.plotRight = labelsRight - lagWidth;
    const bool isLow = it.rowHeight < 36 * unit;
    const double wanted = isLow ? std::max(24.0, 8 + (7 * length)) : std::max(42.0, 12 + (9 * length));
    it.cellCapacity = std::max(static_cast<int>((it.plotRight - it.plotLeft) / (wanted * unit)), 1);
    it.cellWidth = std::max((it.plotRight - it.plotLeft) / it.cellCapacity, 1.0);
    return it;
}

QRectF BoardLayout::cellsRect(int row) const
{
    const double above = (detail == Detail::Full ? 6 : detail == Detail::Medium ? 3 : 1) * unit;
    const double below = (detail == Detail::Full ? 28 : detail == Detail::Medium ? 22 : 5) * unit;
    const double height = std::min(rowHeight - above - below, 48 * unit);
    return {plotLeft, std::round(rowRect(row).top() + above + ((rowHeight - above - below - height) / 2)),
            plotRight - plotLeft, std::round(height)};
}

QRectF BoardLayout::bannerRect(int row) const
{
    const bool isFull = detail == Detail::Full;
    return {plotLeft, cellsRect(row).bottom() + ((isFull ? 7 : 4) * unit), group.left() - plotLeft,
            std::round((isFull ? 18 : 16) * unit)};
}

QRectF BoardLayout::cardRect(int row) const
{
    const double height = std::min(cardHeight - ((cardLines == 1 ? 1.5 : 4) * unit), 60 * unit);
    return {cards.left(), cardsTop + (row * cardHeight) + ((cardHeight - height) / 2), cards.width(), height};
}

QString Board::lagText(const BoardRow& row) const
{
    if (!group)
        return {};
    if (row.strip.log.isOffline)
        return "offline";
    if (group->queue)
        return !row.lane.queue ? "not begun" : hidesLag ? "lag ?" : "lag " + number(row.lane.queue->lag.value_or(0));
    if (!row.lane.committed)
        return row.lane.isCommitLost ? "commit lost" : "no commit";
    const Offset unreadable = layout.isCompact() ? row.strip.log.logEndOffset - row.strip.log.highWatermark : 0;
    return (hidesLag ? "lag ?" : "lag " + number(row.strip.log.lagFrom(*row.lane.committed)))
           + (unreadable > 0 ? " +" + number(unreadable) : "");
}

std::vector<Strip> Board::strips() const
{
    std::vector<Strip> all(rows.size());
    std::ranges::transform(rows, all.begin(), &BoardRow::strip);
    return all;
}

QString Board::toolTipAt(QPointF at) const
{
    if (const MemberCard* member = memberAt(at))
        return oneLine(member->name) + (member->isLeader ? ", the leader: it works out who gets what\n" : "\n")
               + oneLine(member->ownsText) + (member->target ? " (its target)\n" : "\n") + oneLine(member->doingText)
               + (member->isStatic ? "\nIt is static: if it is back within its session, it keeps its partitions." : "");
    if (group && layout.group.contains(at))
        return describeGroup(*this);
    if (layout.producer.contains(at))
        return "The producer chooses the partition: the key's murmur2 hash, without its sign bit, modulo the number "
               "of partitions."
               + (routed ? "\n" + oneLine(routingText(routed->routing, routed->where.partition)) : "");
    const StripHit hit = hitTest(strips(), at);
    if (hit.flag && group->queue)
        return hit.flag->label + ": every record before it is finished. Drag it to reset the group on this partition.";
    if (hit.flag && hit.flag->offset)
        return hit.flag->label + ": where the next owner starts. Drag it to reset the group on this partition.";
    if (hit.flag)
        return "The group has never committed here, so its lag is unknown, which is not the same as 0.";
    if (const PartitionInfo* log = labelAt(at))
        return toQt(concat("Partition ", log->partition, ": ",
                           log->assignment ? log->assignment->text() : counted(log->recordCount, "record"),
                           ". Click to open all of it."));
    return hit.strip ? describeCell(*this, rows.at(*hit.strip), hit.offset) : "";
}

void paintBoard(const Canvas& canvas, const Board& board)
{
    paintWires(canvas, board);
    for (const BoardRow& row : board.rows)
        paintRow(canvas, board, row);
    paintProducer(canvas, board);
    paintGroup(canvas, board);
}

} // namespace minikafka::ui
