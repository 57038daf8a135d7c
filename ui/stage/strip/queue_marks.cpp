#include "ui/stage/strip/queue_marks.h"

#include "core/teaching/narration/narration.h"
#include "core/teaching/narration/queue_view.h"
#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

QColor inkOf(const InFlightInfo& run, const QueueLook& look, const Colours& colours)
{
    if (run.deliveryCount == 0)
        return colours.muted;
    return run.state == RecordState::Acknowledged ? colours.good
           : run.state == RecordState::Archived   ? colours.danger
                                                  : look.colour;
}

/// From the longest text to the shortest. `standing` is that of the record's transaction.
QStringList wordsOf(const InFlightInfo& run, const QueueLook& look, BatchStanding standing)
{
    const int count = run.deliveryCount;
    if (count == 0 && look.config && look.config->isolation == Isolation::ReadCommitted) {
        if (standing == BatchStanding::Aborted)
            return {"aborted", {}};
        if (standing == BatchStanding::Open)
            return {"still open", "open", {}};
    }
    const QString place = toQt(ordinal(count));
    switch (run.state) {
    case RecordState::Available:
        return count == 0 ? QStringList{"available", {}}
                          : QStringList{count == 1 ? "failed once" : QString("failed %1×").arg(count), "failed", {}};
    case RecordState::Acquired:
        return count > 1 ? QStringList{place + " delivery", place + " time", place, {}} : QStringList{"acquired", {}};
    case RecordState::Acknowledged: return {"accepted", {}};
    case RecordState::Archived: break;
    }
    return {run.isGap() ? "skipped" : look.config && count < look.config->deliveryLimit ? "rejected" : "archived", {}};
}

void paintCross(const Canvas& canvas, QPointF centre, double size, const QPen& pen)
{
    for (const QPointF arm : {QPointF(size, size) * 0.4, QPointF(size, -size) * 0.4})
        canvas.drawLine({centre - arm, centre + arm}, pen);
}

/// An arrow that runs in a circle.
void paintAgain(const Canvas& canvas, QPointF centre, double size, const QPen& pen)
{
    const double radius = size / 2;
    QPainterPath arc;
    const QRectF circle(centre - QPointF(radius, radius), QSizeF(size, size));
    arc.arcMoveTo(circle, 20);
    arc.arcTo(circle, 20, -280);
    canvas.painter.strokePath(arc, pen);
    const QPointF tip = centre + QPointF(0, -radius);
    canvas.fillPolygon({tip + (QPointF(0.62, 0) * radius), tip + (QPointF(-0.25, -0.58) * radius),
                        tip + (QPointF(-0.25, 0.58) * radius)},
                       pen.color());
}

/// The signs are drawn without a font, so they look the same on every computer.
void paintSign(const Canvas& canvas, const InFlightInfo& run, QPointF centre, double size, const QColor& ink)
{
    const QPen pen(ink, size / 6, Qt::SolidLine, Qt::RoundCap);
    if (run.deliveryCount == 0)
        canvas.drawCircle(centre, size / 8, Qt::NoPen, ink);
    else if (run.state == RecordState::Acknowledged)
        canvas.drawTick(centre, size, ink);
    else if (run.state == RecordState::Archived)
        paintCross(canvas, centre, size, pen);
    else
        paintAgain(canvas, centre, size, pen);
}

QStringList countdownsOf(const InFlightInfo& run)
{
    const QString countdown = toQt(countdownText(run.lockLeft));
    return {countdown, countdown.section(' ', 0, 0), {}};
}

void paintStateCell(const Canvas& canvas, const Strip& strip, const QRectF& cell, const InFlightInfo& run,
                    const QueueLook& look, const QStringList& words)
{
    const double unit = strip.unit;
    const QColor ink = inkOf(run, look, canvas.colours);
    const bool isOpen = run.state == RecordState::Available || run.isGap();
    const bool isHeld = run.state == RecordState::Acquired;
    canvas.drawBox(cell, std::min(6 * unit, cell.width() / 5),
                   QPen(run.deliveryCount > 0 ? ink : canvas.colours.outline, (run.deliveryCount > 0 ? 1.5 : 1) * unit,
                        isOpen ? Qt::DashLine : Qt::SolidLine),
                   isHeld ? mixed(canvas.colours.card, ink, 0.1) : canvas.colours.card);
    const double room = cell.width() - (4 * unit);
    const QString word = firstThatFits(words, strip.font(10), room - (2 * unit));
    const QRectF top = cell.adjusted(0, 2 * unit, 0, (word.isEmpty() ? -2 : -14) * unit);
    const QFont large = strip.font(room > 40 * unit ? 15 : 11, QFont::Bold);
    if (isHeld)
        canvas.drawLabel(top, firstThatFits(countdownsOf(run), large, room), large, ink);
    else
        paintSign(canvas, run, top.center(), std::min(11 * unit, room * 0.7), ink);
    canvas.drawLabel({cell.left(), cell.bottom() - (17 * unit), cell.width(), 14 * unit}, word, strip.font(10), ink);
}

} // namespace

void paintQueueCells(const Canvas& canvas, const Strip& strip, const QRectF& row, const QueueLook& look)
{
    const auto inRow
        = [&](const QRectF& cells) { return QRectF(cells.left(), row.top(), cells.width(), row.height()); };
    if (strip.isZoomedOut()) {
        for (const InFlightInfo& run : look.queue.inFlight) {
            const double left = strip.poleX(run.offsets.first);
            if (const double width = strip.poleX(run.offsets.end) - left; width > 0)
                canvas.painter.fillRect(
                    QRectF(left, row.top(), std::max(width, 2.0), row.height()),
                    withAlpha(inkOf(run, look, canvas.colours), run.state == RecordState::Available ? 0.3 : 0.8));
        }
        return;
    }
    const OffsetRange shown = strip.inView({look.queue.startOffset, strip.log.highWatermark});
    for (Offset offset = shown.first; offset < shown.end; ++offset) {
        const InFlightInfo* run = look.queue.at(offset);
        const BatchInfo* batch = strip.contents ? strip.contents->transactionalAt(offset) : nullptr;
        const bool isMarker = batch && batch->isMarker;
        const bool isGap = strip.contents && strip.contents->covered.contains(offset) && !strip.recordAt(offset);
        if (!run && (isMarker || isGap))
            continue;
        const InFlightInfo state = run ? *run : InFlightInfo{};
        const auto standing = batch && !isMarker ? batch->standing : BatchStanding::NotTransactional;
        // A group that reads committed cannot go past an open transaction.
        const bool isHeldBack = !run && standing != BatchStanding::Open && look.config
                                && offset >= strip.log.readableEnd(look.config->isolation);
        paintStateCell(canvas, strip, inRow(strip.cellRect(offset)), state, look,
                       isHeldBack ? QStringList{"must wait", "waits", {}} : wordsOf(state, look, standing));
    }
}

void paintQueueBadges(const Canvas& canvas, const Strip& strip, const QueueLook& look)
{
    const double unit = strip.unit * (strip.rect.height() < 27 * strip.unit ? 0.72 : 1);
    const QFont font = Theme::font(10 * unit, QFont::Bold);
    const OffsetRange shown = strip.inView({look.queue.startOffset, look.queue.endOffset()});
    for (Offset offset = shown.first; offset < shown.end; ++offset) {
        const InFlightInfo* run = look.queue.at(offset);
        const QRectF cell = strip.cellRect(offset);
        if (!run || run->deliveryCount == 0 || cell.width() <= strip.viewport.cellWidth / 2)
            continue;
        const QColor ink = inkOf(*run, look, canvas.colours);
        canvas.drawBox(cell, std::min({7 * strip.unit, cell.width() / 5, cell.height() / 4}),
                       QPen(ink, 1.6 * unit, run->state == RecordState::Available ? Qt::DashLine : Qt::SolidLine));
        const QString text = run->state == RecordState::Acquired ? countdownsOf(*run).front() : QString();
        QRectF badge(0, 0, std::max(textWidth(text, font) + (8 * unit), 14 * unit), 14 * unit);
        badge.moveCenter({cell.center().x(), cell.top() - unit});
        canvas.drawBox(badge, 7 * unit, QPen(canvas.colours.card, unit), ink);
        if (text.isEmpty())
            paintSign(canvas, *run, badge.center(), 7 * unit, canvas.colours.card);
        else
            canvas.drawLabel(badge, text, font, canvas.colours.card);
    }
}

QString describeQueueCell(const SharePartitionInfo& queue, Offset offset)
{
    if (const InFlightInfo* run = queue.at(offset))
        return oneLine(inFlightText(*run));
    return offset < queue.startOffset ? "finished, and still in the log" : "not handed out yet";
}

} // namespace minikafka::ui
