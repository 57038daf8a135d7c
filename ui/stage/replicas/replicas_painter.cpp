// Draws the replicas of a partition under one high watermark, and the messages that pass between them.
#include "ui/kit/text.h"
#include "ui/stage/replicas/replica_rows.h"
#include "ui/stage/replicas/replica_text.h"
#include "ui/stage/strip/cell_painter.h"
#include "ui/stage/strip/marks.h"

#include <QPainterPath>

namespace minikafka::ui {
namespace {

/// Calls `paint` for each cell of `offsets` or, zoomed out, once for them all.
void forEachCell(const Strip& strip, OffsetRange offsets, const std::function<void(QRectF, Offset)>& paint)
{
    const OffsetRange shown = strip.inView(offsets);
    if (strip.isZoomedOut() && !shown.isEmpty())
        return paint(strip.cellsRect(shown), shown.first);
    for (Offset offset = shown.first; offset < shown.end; ++offset)
        paint(strip.cellRect(offset), offset);
}

/// Truncated records tip over and drop away.
void paintTruncated(const Canvas& canvas, const CellPainter& cells, const ReplicaRow& row)
{
    const Colours& colours = canvas.colours;
    const double fallen = row.motion.fallen;
    if (fallen >= 1)
        return;
    forEachCell(row.strip, row.strip.replica->lastCut, [&](QRectF cell, Offset offset) {
        canvas.painter.save();
        canvas.painter.setOpacity(1 - (fallen * fallen));
        canvas.painter.translate(cell.center() + (QPointF(14 * fallen, 30 * fallen * fallen) * row.strip.unit));
        canvas.painter.rotate(row.strip.isZoomedOut() ? 0 : 16 * fallen);
        cell.moveCenter({});
        cells.paintBox(cell, QPen(colours.danger, 1.5), mixed(colours.card, colours.danger, 0.2));
        cells.paintText(cell, offset, colours.danger);
        canvas.painter.restore();
    });
}

/// Shows what the leader's answer will do: the places of the new records, or a line through those that must go.
void paintComingChange(const Canvas& canvas, const CellPainter& cells, const ReplicaRow& row)
{
    const Colours& colours = canvas.colours;
    const Strip& strip = row.strip;
    const ReplicaInfo& info = *strip.replica;
    const double share = row.motion.travelled;
    if (info.phase == FetchPhase::Receiving) {
        forEachCell(strip, info.carried, [&](const QRectF& cell, Offset offset) {
            cells.paintBox(cell, QPen(colours.good, 1, Qt::DotLine), withAlpha(colours.good, 0.16 * share));
            cells.paintText(cell, offset, withAlpha(colours.good, 0.35 + (0.65 * share)));
        });
    } else if (info.phase == FetchPhase::Cutting) {
        const QPointF from(strip.viewport.xInPlot(info.carried.first), strip.rect.center().y());
        const QPen pen(colours.danger, 2.5 * strip.unit, Qt::SolidLine, Qt::RoundCap);
        canvas.drawLine({QPointF(from.x(), strip.rect.top() - 2), QPointF(from.x(), strip.rect.bottom() + 2)}, pen);
        canvas.drawLine({from, QPointF(std::lerp(from.x(), strip.viewport.xInPlot(info.carried.end), share), from.y())},
                        pen);
    }
}

/// A fetch travels to the leader as a ring, and its answer comes back as a disc.
void paintMessage(const Canvas& canvas, const ReplicaRow& row, const Strip& leader)
{
    const Strip& strip = row.strip;
    const ReplicaInfo& info = *strip.replica;
    if (info.phase == FetchPhase::Idle || info.phase == FetchPhase::Waiting)
        return;
    const double unit = strip.unit;
    const bool isAsking = info.phase == FetchPhase::Asking;
    const QPointF there(strip.viewport.xInPlot(leader.replica->offsets.end), leader.rect.center().y());
    const QPointF here(strip.viewport.xInPlot(std::max(info.offsets.end, info.carried.end)), strip.rect.center().y());
    const auto [from, to] = isAsking ? std::pair(here, there) : std::pair(there, here);
    // A follower that is further away takes a wider bend, so that two paths do not cover each other.
    const double rowsApart = std::round(std::abs(here.y() - there.y()) / strip.rect.height());
    const double bendX = std::max(from.x(), to.x()) + (std::min(12 + (7 * rowsApart), 26.0) * unit);
    QPainterPath path(from);
    path.cubicTo({bendX, from.y()}, {bendX, to.y()}, to);
    const QColor colour = activityOf(info, canvas.colours).colour;
    canvas.painter.strokePath(path, QPen(colour, 1.6 * unit, Qt::DotLine, Qt::RoundCap));

    const QPointF at = path.pointAtPercent(std::clamp(row.motion.travelled, 0.0, 1.0));
    const double tip = (to.y() > from.y() ? 2.2 : -2.2) * unit;
    canvas.drawCircle(at, 7.5 * unit, QPen(colour, 1.6 * unit), isAsking ? canvas.colours.card : colour);
    canvas.drawLine(
        {at + QPointF(-3.4 * unit, -tip * 0.6), at + QPointF(0, tip), at + QPointF(3.4 * unit, -tip * 0.6)},
        QPen(isAsking ? colour : canvas.colours.card, 1.8 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void drawRemarks(const Canvas& canvas, const Strip& strip, double x, const std::vector<Remark>& remarks)
{
    const auto count = static_cast<double>(remarks.size());
    const double pitch = std::min(15 * strip.unit, (strip.rect.height() + 2) / count);
    QRectF line(x, strip.rect.center().y() - (pitch * count / 2), strip.rect.right() - x, pitch);
    for (const auto& [text, colour] : remarks) {
        canvas.drawText(line, text, strip.font(11.5, colour == canvas.colours.muted ? QFont::Normal : QFont::DemiBold),
                        colour);
        line.translate(0, pitch);
    }
}

/// The words after a replica's last cell.
void paintRemarks(const Canvas& canvas, const ReplicaRow& row)
{
    const Colours& colours = canvas.colours;
    const Strip& strip = row.strip;
    const Viewport& viewport = strip.viewport;
    const ReplicaInfo& info = *strip.replica;
    if (!info.problem.empty())
        return drawRemarks(canvas, strip, viewport.plotLeft + (8 * strip.unit),
                           {{oneLine(info.problem), colours.danger}});
    const double end = viewport.xOf(info.offsets.end);
    const QString label = QString("%1log end %2%3")
                              .arg(end < viewport.plotLeft - 1 ? "← " : "", number(info.offsets.end),
                                   end > viewport.plotRight + 1 ? " →" : "");
    std::vector<Remark> remarks{{label, colours.text}, activityOf(info, colours), warningOf(info, colours)};
    std::erase_if(remarks, [](const Remark& remark) { return remark.text.isEmpty(); });
    while (remarks.size() > 1 && static_cast<double>(remarks.size()) * 13 * strip.unit > strip.rect.height() + 2)
        remarks.erase(remarks.end() - (remarks.size() == 3 ? 2 : 1)); // The activity goes first, and then the warning.

    double x
        = viewport.xInPlot(std::max({info.offsets.end, info.carried.end, row.motion.fallen < 1 ? info.lastCut.end : 0,
                                     info.phase == FetchPhase::Idle ? 0 : strip.log.logEndOffset}));
    if (strip.endX() < x + (142 * strip.unit) && !strip.isEndBeyond())
        x = std::max(x, strip.endX()); // Otherwise the watermark's line would run through the words.
    drawRemarks(canvas, strip, x + (30 * strip.unit), remarks); // The messages pass through this space.
}

void paintBrokerCard(const Canvas& canvas, const ReplicaRow& row)
{
    const Colours& colours = canvas.colours;
    const auto& [strip, card, motion] = row;
    const BrokerInfo& broker = strip.replica->broker;
    const bool isLeader = strip.log.leader == broker.id;
    Remark role = roleOf(broker, strip.log, colours);
    canvas.drawBox(card.frame, 8 * strip.unit, QPen(role.colour, (isLeader ? 2 : 1.2) * strip.unit),
                   isLeader ? mixed(colours.card, role.colour, 0.09) : colours.field);
    canvas.drawText(card.name, QString(card.isLow ? "%1" : "Broker %1").arg(broker.id), strip.boldFont(13),
                    colours.text);
    if (strip.hidesWhoMayLead && !isLeader)
        role.text = role.text.section(", ", 0, 0);
    if (card.isLow)
        role.text.remove("follower, ").replace("stopped, not in ISR", "stopped");
    canvas.drawText(card.role, role.text, strip.boldFont(11.5), role.colour);
}

void paintHeadings(const Canvas& canvas, const Strip& partition, const QRectF& row, int minInSync)
{
    const double unit = partition.unit;
    const PartitionInfo& log = partition.log;
    const Remark leadership = leadershipOf(log, minInSync, canvas.colours);
    canvas.drawText({2 * unit, row.top(), row.left() - (4 * unit), row.height()}, leadership.text,
                    partition.boldFont(12), leadership.colour);

    const QRectF taken = paintWatermarkLabel(canvas, partition, row);
    if (log.logEndOffset <= log.highWatermark || partition.isEndBeyond())
        return;
    const QRectF room(QPointF(std::max(taken.right(), partition.endX()) + (7 * unit), row.top()), row.bottomRight());
    const QString why = !log.leader                     ? "no leader"
                        : log.inSync.size() < minInSync ? "the ISR is too small"
                                                        : "not confirmed by the whole ISR";
    const QFont font = partition.font(11.5);
    const QString text
        = firstThatFits({why + ": consumers cannot read these", "not readable yet", {}}, font, room.width());
    canvas.drawText(room, text, font, canvas.colours.warning);
}

} // namespace

void paintReplicas(const Canvas& canvas, const Strip& partition, std::span<const ReplicaRow> rows, const QRectF& labels,
                   int minInSync)
{
    const Viewport& viewport = partition.viewport;
    const QPointF corner(viewport.plotRight + 2, partition.rect.bottom() + (5 * partition.unit));
    canvas.clip({QPointF(viewport.plotLeft - 2, 0), corner}, [&] {
        const QRectF unreadable
            = partition.areaBetween(partition.highWatermarkAt, static_cast<double>(partition.log.logEndOffset));
        if (unreadable.width() > 1)
            canvas.painter.fillRect(unreadable.adjusted(0, -3, 1, 3),
                                    mixed(canvas.colours.card, canvas.colours.pointer, 0.11));
        for (const ReplicaRow& row : rows) {
            const CellPainter cells(canvas, row.strip);
            cells.paintLog();
            paintReadGlow(canvas, row.strip);
            paintTruncated(canvas, cells, row);
            paintComingChange(canvas, cells, row);
        }
    });
    const auto leader = std::ranges::find(
        rows, partition.log.leader, [](const ReplicaRow& row) { return std::optional(row.strip.replica->broker.id); });
    for (const ReplicaRow& row : rows) {
        if (leader != rows.end())
            paintMessage(canvas, row, leader->strip);
        paintRemarks(canvas, row);
        paintBrokerCard(canvas, row);
    }
    paintHeadings(canvas, partition, labels, minInSync);
}

} // namespace minikafka::ui
