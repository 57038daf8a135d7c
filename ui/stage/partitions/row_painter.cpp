// Draws one partition of the board: its last records, and where the group stands in it.
#include "ui/kit/text.h"
#include "ui/stage/partitions/board.h"
#include "ui/stage/strip/cell_painter.h"
#include "ui/stage/strip/flags.h"
#include "ui/stage/strip/marks.h"
#include "ui/stage/strip/queue_marks.h"

namespace minikafka::ui {
namespace {

bool isLow(const Strip& strip)
{
    return strip.rect.height() < 27 * strip.unit;
}

/// The partition's name. If it has replicas, its leader's name goes under it.
void paintLabel(const Canvas& canvas, const BoardRow& row, bool isCompact)
{
    const Colours& colours = canvas.colours;
    const Strip& strip = row.strip;
    if (row.isHighlighted)
        canvas.drawBox(row.label, 5 * strip.unit, Qt::NoPen, colours.selection);
    QRectF name = row.label;
    if (const PartitionAssignment* assignment = strip.log.assignment.get();
        (assignment || strip.log.replicas.size() > 1) && !isLow(strip)) {
        const auto leader = assignment ? assignment->leader : strip.log.leader;
        const bool areAllInSync = assignment ? assignment->inSync.size() >= assignment->replicas.size()
                                             : strip.log.inSync.size() == std::ssize(strip.log.replicas);
        canvas.drawLabel(name.translated(0, 7 * strip.unit), leader ? QString("B%1").arg(*leader) : "–",
                         strip.boldFont(10), areAllInSync ? colours.link : colours.warning);
        name.translate(0, -6 * strip.unit);
    }
    canvas.drawLabel(name, QString("P%1").arg(strip.log.partition), strip.boldFont(isCompact ? 11.5 : 13),
                     colours.text);
}

/// Says why a row has no cells, unless a wire or a line would run through the words.
QString whyNoCells(const Board& board, const BoardRow& row, bool isCompact)
{
    const PartitionInfo& log = row.strip.log;
    if (row.owner || row.lane.queue || log.logStartOffset < log.highWatermark)
        return {};
    if (log.highWatermark > 0)
        return isCompact ? "" : "all before " + number(log.highWatermark) + " has expired";
    return log.logEndOffset > 0 || board.isAwaited(row) || (isCompact && board.group) ? "" : "empty";
}

/// Rings what the next owner would receive again.
void paintUncommittedOf(const Canvas& canvas, const BoardRow& row)
{
    const Strip& strip = row.strip;
    const auto& [committed, position, fetchedUpTo, runs, isCommitLost, pending, queue] = row.lane;
    const auto end = position ? position : fetchedUpTo;
    if (!end || (position && strip.activeFlag == strip.flags.front().id))
        return;
    const Offset first
        = committed.value_or(position && !runs.empty() ? runs.front().offsets.first : strip.log.logStartOffset);
    paintUncommitted(canvas, strip, static_cast<double>(first), static_cast<double>(*end), row.colour,
                     position ? Qt::SolidLine : Qt::DotLine);
}

/// The records above the high watermark are not lag, since no consumer may read them. But they do pile up.
void paintUnreadable(const Canvas& canvas, const Board& board, const Strip& strip)
{
    const Offset count = strip.log.logEndOffset - strip.log.highWatermark;
    if (count <= 0 || (board.layout.isCompact() && board.group))
        return;
    const QFont font = strip.boldFont(11);
    const double left = strip.endX() + (5 * strip.unit);
    const QString text
        = firstThatFits({"+" + number(count) + " above the high watermark", "+" + number(count) + " not readable",
                         "+" + number(count) + " above", "+" + number(count)},
                        font, board.layout.group.left() - left - (14 * strip.unit));
    const double height = std::min(20 * strip.unit, strip.rect.height());
    const QRectF pill(left, strip.rect.center().y() - (height / 2), textWidth(text, font) + (10 * strip.unit), height);
    canvas.drawBox(pill, 5 * strip.unit, QPen(canvas.colours.warning, 1, Qt::DashLine), canvas.colours.warningFill);
    canvas.drawLabel(pill, text, font, canvas.colours.warning);
}

void paintCommit(const Canvas& canvas, const Board& board, const BoardRow& row)
{
    const Strip& strip = row.strip;
    const Flag& flag = strip.flags.front();
    const QFont font = strip.font(flag.isPin ? 11.5 : 12.5, flag.offset ? QFont::DemiBold : QFont::Normal);
    const QString lag = board.lagText(row);
    paintLagBar(canvas, strip, flag, flag.isPin ? strip.rect.bottom() + (2 * strip.unit) : flag.banner.center().y());
    if (flag.isPin) {
        canvas.drawText(strip.rect.translated(strip.rect.width() + (6 * strip.unit), 0), lag, font,
                        flag.offset ? flag.colour : canvas.colours.muted, Qt::AlignLeft, Qt::ElideNone);
    } else if (flag.offset) {
        const QRectF place(std::max(strip.endX(), flag.banner.right()) + (6 * strip.unit), flag.banner.top(),
                           textWidth(lag, font) + strip.unit, flag.banner.height());
        canvas.painter.fillRect(place, canvas.colours.card); // Wires pass behind the words.
        canvas.drawText(place, lag, font, flag.colour);
    }
    paintPole(canvas, strip, flag, flag.banner.bottom());
    paintFlags(canvas, strip);
}

} // namespace

void paintRow(const Canvas& canvas, const Board& board, const BoardRow& row)
{
    const Strip& strip = row.strip;
    const double unit = strip.unit;
    const bool isCompact = board.layout.isCompact();
    paintLabel(canvas, row, isCompact);
    if (strip.log.isOffline)
        return canvas.drawText(strip.rect, "offline: click its name to see why", strip.font(12), canvas.colours.danger);
    canvas.drawText(strip.rect.translated(8 * unit, 0), whyNoCells(board, row, isCompact), strip.font(11.5),
                    canvas.colours.muted);
    CellPainter(canvas, strip).paintLog();
    paintUnreadable(canvas, board, strip);
    paintUncommittedOf(canvas, row);
    paintWatermark(canvas, strip, strip.rect.top() - unit,
                   isCompact || !board.group ? strip.rect.bottom() + unit : strip.flags.front().banner.bottom());
    if (board.group)
        paintCommit(canvas, board, row);
    if (!row.lane.queue)
        return paintFates(canvas, strip, row.lane.runs, isCompact ? QColor() : row.colour);
    std::vector<LedgerRun> runs = row.lane.runs; // An archived record that is in flight has its own badge.
    std::erase_if(
        runs, [&](const LedgerRun& it) { return it.fate == Fate::Archived && it.offsets.first >= row.lane.committed; });
    paintFates(canvas, strip, runs);
    paintQueueBadges(canvas, strip, {*row.lane.queue, row.colour});
}

} // namespace minikafka::ui
