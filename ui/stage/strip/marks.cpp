#include "ui/stage/strip/marks.h"

#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

/// A low strip gets thinner lines.
QPen markPen(const Strip& strip, const QColor& colour, Qt::PenStyle style = Qt::SolidLine)
{
    return {colour, std::clamp(strip.rect.height() / 14, 1.3 * strip.unit, 2 * strip.unit), style, Qt::FlatCap};
}

void paintAround(const Canvas& canvas, const Strip& strip, double first, double end, const QPen& pen,
                 const QBrush& fill)
{
    const double margin = std::min(3 * strip.unit, strip.rect.height() / 23);
    const QRectF area = strip.areaBetween(first, end).adjusted(0, -margin, 0, margin);
    if (area.width() > 0)
        canvas.drawBox(area, std::min(8 * strip.unit, area.height() / 3), pen, fill);
}

/// It stands left of its line, and ends before `rightmost`. It may reach into the margin left of the plot.
QRectF paintStableLabel(const Canvas& canvas, const Strip& strip, const QRectF& row, double rightmost)
{
    const Offset stable = strip.log.lastStableOffset();
    const double x = strip.viewport.xOf(stable);
    const QString text = QString("%1last stable offset %2").arg(x < row.left() - 1 ? "← " : "", number(stable));
    const QFont font = strip.boldFont(12);
    const double width = textWidth(text, font) + (14 * strip.unit);
    const double left = x - width >= 0 ? x - width : std::max(x, row.left());
    const QRectF place(std::max(std::min(left, rightmost - width), 0.0), row.top(), width, row.height());

    canvas.drawLabel(place, text, font, canvas.colours.warning);
    return place;
}

/// From the longest text to the shortest.
QStringList namesOf(const SegmentInfo& segment)
{
    const QString name = toQt(shortSegmentName(segment.offsets.first)) + (segment.isActive ? " active" : "");
    return {name + " · " + toQt(byteSize(segment.sizeBytes)),
            name,
            segment.isActive ? "active" : toQt(shortSegmentName(segment.offsets.first, "")),
            {}};
}

} // namespace

void paintWatermark(const Canvas& canvas, const Strip& strip, double top, double bottom)
{
    const double stable = strip.viewport.xOf(strip.log.lastStableOffset());
    if (strip.log.firstUnstableOffset && stable >= strip.viewport.plotLeft - 1 && stable <= strip.viewport.plotRight)
        canvas.drawLine({QPointF(stable, std::max(top, strip.rect.top() - (6 * strip.unit))), QPointF(stable, bottom)},
                        markPen(strip, canvas.colours.warning, Qt::DashLine));

    const double x = strip.viewport.xOf(strip.highWatermarkAt);
    if (x >= strip.viewport.plotLeft - 1 && !strip.isEndBeyond())
        canvas.drawLine({QPointF(x, top), QPointF(x, bottom)}, markPen(strip, canvas.colours.text));
}

QRectF paintWatermarkLabel(const Canvas& canvas, const Strip& strip, const QRectF& row)
{
    const bool isBefore = strip.viewport.xOf(strip.highWatermarkAt) < row.left() - 1;
    const QString text
        = QString("%1high watermark %2%3")
              .arg(isBefore ? "← " : "", number(strip.log.highWatermark), strip.isEndBeyond() ? " →" : "");
    const QFont font = strip.boldFont(12);
    const double width = textWidth(text, font) + (14 * strip.unit);
    const double x = strip.isEndBeyond() ? row.right() : strip.endX();
    const bool hasOpenTransaction = strip.log.firstUnstableOffset.has_value();
    const QRectF place(bannerLeft(x, width, hasOpenTransaction ? Side::Right : Side::Left, row.left(), row.right()),
                       row.top(), width, row.height());
    canvas.drawLabel(place, text, font, canvas.colours.text);
    return hasOpenTransaction ? place.united(paintStableLabel(canvas, strip, row, place.left())) : place;
}

void paintReadGlow(const Canvas& canvas, const Strip& strip)
{
    const auto& [offsets, colour, progress] = strip.read;
    if (progress < 1)
        paintAround(canvas, strip, static_cast<double>(offsets.first), static_cast<double>(offsets.end), Qt::NoPen,
                    withAlpha(colour, 0.35 * (1 - progress)));
}

void paintUncommitted(const Canvas& canvas, const Strip& strip, double first, double end, const QColor& colour,
                      Qt::PenStyle style)
{
    QPen pen = markPen(strip, colour, style);
    pen.setCapStyle(Qt::SquareCap);
    if (end <= static_cast<double>(strip.log.highWatermark))
        paintAround(canvas, strip, first, end, pen, {});
}

void paintSegments(const Canvas& canvas, const Strip& strip, const QRectF& row, bool namesAll)
{
    const double unit = strip.unit;
    const QFont font = Theme::monoFont(11 * unit);
    const double rightmost = strip.isEndBeyond() ? strip.viewport.plotRight : row.right();
    const double y = std::round(row.bottom() - (4 * unit)) + 0.5;
    for (const SegmentInfo& segment : strip.contents->segments) {
        const double inset = std::max(1 - strip.gap(), 0.0); // Zoomed out, two brackets must still not touch.
        QRectF span = strip.cellsRect(segment.offsets).adjusted(inset, 0, -inset, 0);
        if (segment.offsets.isEmpty()) { // It stands over the next slot.
            const double width = std::max(strip.viewport.cellWidth, 44 * unit) - (7 * unit);
            span.setRight(std::min(span.left() + width, row.right() - 2));
            span.setLeft(span.left() + (2 * unit));
        }
        if (span.right() < row.left() || span.left() > rightmost || span.width() < 1)
            continue;
        const QColor colour = segment.isActive ? canvas.colours.link : canvas.colours.muted;
        canvas.drawLine(
            {{span.left(), row.bottom()}, {span.left(), y}, {span.right(), y}, {span.right(), row.bottom()}},
            QPen(colour, std::round(unit)));

        if (!namesAll && !segment.isActive
            && !(strip.selectedOffset && segment.offsets.contains(*strip.selectedOffset)))
            continue;
        const bool mayRunOn = segment.offsets.isEmpty();
        const QRectF room(QPointF(std::max(span.left(), row.left()), row.top()),
                          QPointF(mayRunOn ? rightmost : std::min(span.right(), rightmost), y));
        canvas.drawText(room, firstThatFits(namesOf(segment), font, room.width()), font, colour);
    }
}

QColor fateColour(Fate fate, const QColor& tick, const Colours& colours)
{
    switch (fate) {
    case Fate::Repeated: return colours.warning;
    case Fate::Archived:
    case Fate::Never: return colours.danger;
    case Fate::DeadLetter: return colours.text;
    default: return tick;
    }
}

void paintFate(const Canvas& canvas, const LedgerRun& run, const QColor& tick, QPointF centre, double unit, double room)
{
    const QPen border(canvas.colours.card, 1.5 * unit);
    const QColor fill = fateColour(run.fate, tick, canvas.colours);
    if (run.fate == Fate::Once || run.fate == Fate::Pending) {
        canvas.drawCircle(centre, 7 * unit, border, fill);
        return canvas.drawTick(centre, 7 * unit, canvas.colours.card);
    }
    QStringList texts{"×" + number(run.times)};
    if (run.fate == Fate::Archived)
        texts = {"archived", "×"};
    else if (run.fate != Fate::Repeated)
        texts = run.fate == Fate::Never ? QStringList{"never", "0"} : QStringList{"→ dlq", "dlq"};
    const QFont font = Theme::font(11 * unit, QFont::Bold);
    const QString text = firstThatFits(texts, font, room - 4 - (10 * unit));
    QRectF box(0, 0, textWidth(text, font) + (10 * unit), 16 * unit);
    box.moveCenter(centre);
    canvas.drawBox(box, 8 * unit, border, fill);
    canvas.drawLabel(box, text, font, canvas.colours.card);
}

void paintFates(const Canvas& canvas, const Strip& strip, std::span<const LedgerRun> runs, const QColor& tick)
{
    const double scale = (strip.rect.height() < 27 * strip.unit ? 0.62 : 0.8) * strip.unit;
    for (const LedgerRun& run : runs) {
        const OffsetRange shown = run.fate == Fate::Pending || (run.fate == Fate::Once && !tick.isValid())
                                      ? OffsetRange{}
                                      : strip.inView(run.offsets);
        for (Offset offset = shown.first; offset < shown.end; ++offset) {
            const QRectF cell = strip.cellRect(offset);
            if (cell.width() > strip.viewport.cellWidth / 2)
                paintFate(canvas, run, tick, {cell.center().x(), cell.bottom() + scale},
                          (run.fate == Fate::Once ? 0.8 : 1) * scale, cell.width());
        }
    }
}

} // namespace minikafka::ui
