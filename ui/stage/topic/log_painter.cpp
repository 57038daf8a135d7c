// Draws one log, and what the topic view adds around its cells: the expired offsets, the slot for the next record, the
// batches, the arrows of compaction, and the labels.
#include "ui/kit/text.h"
#include "ui/stage/strip/cell_painter.h"
#include "ui/stage/strip/marks.h"
#include "ui/stage/strip/transaction_marks.h"
#include "ui/stage/topic/scene.h"

#include <QPainterPath>

namespace minikafka::ui {
namespace {

void paintExpired(const Canvas& canvas, const CellPainter& cells, const Strip& strip)
{
    const OffsetRange expired{firstShown(strip.log), strip.log.logStartOffset};
    canvas.hatch(strip.cellsRect(expired), QPen(withAlpha(canvas.colours.muted, 0.22), strip.unit), 8 * strip.unit);
    const CellLine caption{strip.viewport.cellWidth >= 50 * strip.unit ? "expired" : "", canvas.colours.muted};
    for (Offset offset = expired.first; offset < expired.end; ++offset)
        cells.paintText(strip.cellRect(offset), offset, canvas.colours.disabled, caption);
}

/// Says what is waiting at the end of the log.
QString nextSlotNote(const Scene& scene)
{
    const std::int64_t waiting = scene.topic->waitingFetches;
    if (const Offset unreadable = scene.strip.log.logEndOffset - scene.strip.log.highWatermark; unreadable > 0)
        return number(unreadable) + " written";
    if (scene.lingering > 0)
        return number(scene.lingering) + " linger";
    return waiting > 0 ? number(waiting) + (waiting == 1 ? " waits" : " wait") : "";
}

void paintNextSlot(const Canvas& canvas, const CellPainter& cells, const Scene& scene)
{
    const Strip& strip = scene.strip;
    const double unit = strip.unit;
    const double x = strip.viewport.xOf(strip.highWatermarkAt);
    const bool hasUnreadable = strip.log.logEndOffset > strip.log.highWatermark;
    const CellLine note{nextSlotNote(scene), canvas.colours.link, Qt::ElideNone, QFont::DemiBold};
    const double noteWidth = textWidth(note.text, strip.font(10, note.weight)) + (13 * unit);
    const double width = std::min(std::max({strip.viewport.cellWidth, noteWidth, 44 * unit}),
                                  strip.rect.right() - strip.viewport.plotRight);
    const QRectF slot(x + (4 * unit), strip.rect.top(), width - (7 * unit), strip.rect.height());
    // This covers the newest cells. They come out from under the slot as it moves to the right.
    canvas.painter.fillRect(QRectF(QPointF(x, strip.rect.top() - (16 * unit)), strip.rect.bottomRight()),
                            canvas.colours.card);
    cells.paintEmptyCell(slot, strip.log.highWatermark, hasUnreadable ? "not yet" : "next", note);

    if (strip.log.highWatermark == 0 && !hasUnreadable && scene.invitesToProduce)
        canvas.drawNote({slot.topRight() + QPointF(16 * unit, 0), strip.rect.bottomRight()},
                        "This log is empty. Press Produce to append its first record.", strip.font(14),
                        Qt::AlignVCenter);
}

/// A bar over each batch.
void paintBatches(const Canvas& canvas, const Scene& scene)
{
    const Colours& colours = canvas.colours;
    const Strip& strip = scene.strip;
    const QRectF row = scene.layout.batches;
    const QFont font = strip.font(10);
    const double inset = std::max(1 - strip.gap(), 0.0); // Zoomed out, two bars must still not touch.
    for (const BatchInfo& batch : strip.contents->batches) {
        const QRectF cells = strip.cellsRect(batch.offsets).adjusted(inset, 0, -inset, 0);
        const QRectF bar(cells.left(), row.top() + (2 * strip.unit), cells.width(), row.height() - (3 * strip.unit));
        const QRectF seen = bar.intersected(QRectF(row.topLeft(), QPointF(scene.layout.plotRight, row.bottom())));
        if (seen.width() < 2 || row.isEmpty())
            continue;
        std::pair fillAndInk(mixed(colours.card, colours.track, 0.55), colours.muted);
        if (!batch.damage.empty())
            fillAndInk = {withAlpha(colours.danger, 0.2), colours.danger};
        else if (strip.selectedOffset && batch.offsets.contains(*strip.selectedOffset))
            fillAndInk = {colours.selection, colours.text};
        canvas.drawBox(bar, 3 * strip.unit, Qt::NoPen, fillAndInk.first);

        const QString bytes = toQt(byteSize(batch.sizeBytes));
        const QString size = batch.codec == Codec::None ? bytes : bytes + " " + toQt(nameOf(batch.codec));
        const QStringList texts{toQt(counted(batch.recordCount, "record")) + " in " + size, size, bytes, {}};
        canvas.drawLabel(seen, firstThatFits(texts, font, seen.width() - 4), font, fillAndInk.second);
    }
}

/// An arrow from each record that compaction removed to the record that replaced it.
void paintCompactionArrows(const Canvas& canvas, const Scene& scene)
{
    constexpr int mostArrows = 16;
    const Strip& strip = scene.strip;
    const double unit = strip.unit;
    if (!strip.lastCompaction || strip.viewport.cellWidth < 24 * unit)
        return;
    const double y = strip.rect.bottom() - (3 * unit);
    const auto isSelected = [&](const Removal& removal) {
        return removal.reason == Removal::Reason::Superseded
               && (strip.selectedOffset == removal.offset || strip.selectedOffset == removal.by);
    };
    const bool isAnySelected = std::ranges::any_of(strip.lastCompaction->removals, isSelected);
    for (int count = 0; const Removal& removal : strip.lastCompaction->removals) {
        const double from = strip.cellRect(removal.offset).center().x();
        const double to = strip.cellRect(removal.by).center().x() - (strip.viewport.cellWidth / 4);
        const bool isInView = from >= scene.layout.plotLeft && from <= scene.layout.plotRight
                              && removal.offset >= strip.log.logStartOffset;
        if (removal.reason != Removal::Reason::Superseded || !isInView
            || !(showsAllArrows(*scene.topic) || isSelected(removal)) || ++count > mostArrows)
            continue;
        const double dip = std::min(14 + ((to - from) / unit / 22), 26.0) * unit;
        QPainterPath arrow({from, y});
        arrow.cubicTo({from, y + dip}, {to, y + dip}, {to, y + (5 * unit)});
        const QColor colour = withAlpha(canvas.colours.link, isSelected(removal) || !isAnySelected ? 1 : 0.45);
        canvas.painter.strokePath(arrow, QPen(colour, 1.5 * unit, Qt::SolidLine, Qt::RoundCap));
        canvas.drawCircle({from, y}, 2.2 * unit, Qt::NoPen, colour);
        canvas.fillPolygon({{to, y - unit}, {to - (4 * unit), y + (6 * unit)}, {to + (4 * unit), y + (6 * unit)}},
                           colour);
    }
}

void paintUncommittedOf(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const auto& fetch = lane.lane.lastFetch;
    const Offset readFrom = lane.positionAt || !fetch ? lane.lane.consumer.readFrom : fetch->first;
    paintUncommitted(canvas, strip, std::max(lane.committedAt, static_cast<double>(readFrom)),
                     lane.positionAt.value_or(fetch ? static_cast<double>(fetch->end) : 0), lane.colour,
                     lane.positionAt ? Qt::SolidLine : Qt::DotLine);
}

/// A bolt of lightning on the boundary at which the consumer is going to crash.
void paintPlannedCrash(const Canvas& canvas, const Strip& strip, CrashPoint crash)
{
    const double offset = static_cast<double>(crash.offset) + (crash.when == CrashPoint::When::After ? 1 : 0);
    const QPointF centre(strip.viewport.xOf(offset), strip.rect.top() + (16 * strip.unit));
    if (crash.when == CrashPoint::When::Never || offset > strip.highWatermarkAt || centre.x() < 0
        || centre.x() > strip.rect.right())
        return;
    canvas.drawCircle(centre, 9.5 * strip.unit, QPen(canvas.colours.card, 1.5 * strip.unit), canvas.colours.danger);
    QPolygonF bolt;
    for (const QPointF corner : {QPointF(1.8, -6.5), {-4, 1}, {-0.6, 1}, {-1.8, 6.5}, {4, -1.2}, {0.6, -1.2}})
        bolt << centre + (corner * strip.unit);
    canvas.fillPolygon(bolt, canvas.colours.card);
}

/// Says how much of the log is out of view, to the right.
void paintHiddenCount(const Canvas& canvas, const Strip& strip)
{
    const PartitionInfo& log = strip.log;
    const Offset hidden = log.highWatermark - strip.viewport.cellAt(strip.viewport.plotRight + 1);
    const bool mayHaveGaps = strip.topic->countsOffsets || log.recordCount != log.highWatermark - log.logStartOffset;
    canvas.drawNote({QPointF(strip.viewport.plotRight + 4, strip.rect.top()), strip.rect.bottomRight()},
                    number(hidden) + (mayHaveGaps || hidden > log.recordCount ? "\nmore\noffsets" : "\nmore"),
                    strip.font(11.5), Qt::AlignCenter);
}

/// Names the two ends of the log. If the cells are too narrow to show their offsets, a ruler shows them.
void paintLabels(const Canvas& canvas, const Strip& strip, const QRectF& row, bool needsRuler)
{
    const PartitionInfo& log = strip.log;
    const Viewport& viewport = strip.viewport;
    const QRectF taken = paintWatermarkLabel(canvas, strip, row);
    const QFont font = strip.font(11.5);
    const auto drawIfItFits = [&](Offset offset, const QString& label) {
        const QRectF place(viewport.xOf(offset) + 3, row.top(), textWidth(label, font) + 2, row.height());
        const bool fits = place.left() >= row.left() && !place.intersects(taken)
                          && place.right() < std::min(viewport.xOf(strip.highWatermarkAt), row.right());
        if (fits)
            canvas.drawText(place, label, font, canvas.colours.muted);
        return fits;
    };
    if (!needsRuler) {
        drawIfItFits(log.logStartOffset, log.logStartOffset > 0 ? "log start " + number(log.logStartOffset) : "oldest");
        return;
    }
    const double widest = textWidth(number(log.highWatermark), font) + (36 * strip.unit);
    const std::int64_t step = roundStep(widest / viewport.cellWidth);
    const Offset end = std::min(viewport.cellAt(viewport.plotRight), log.highWatermark);
    for (Offset offset = floorToOffset(viewport.first) / step * step; offset < end; offset += step) {
        const double x = viewport.xOf(offset);
        if (drawIfItFits(offset, number(offset)))
            canvas.drawLine({QPointF(x, row.top() + (5 * strip.unit)), QPointF(x, row.bottom() + 2)},
                            canvas.colours.muted);
    }
}

} // namespace

bool showsAllArrows(const TopicSnapshot& topic)
{
    return topic.lastCompaction && topic.lastCompaction->logEnd == topic.log().logEndOffset;
}

void paintLog(const Canvas& canvas, const Scene& scene)
{
    const Strip& strip = scene.strip;
    const StageLayout& layout = scene.layout;
    const CellPainter cells(canvas, strip);
    const auto selected = std::ranges::find(scene.lanes, true, &LaneScene::isSelected);
    const QPointF corner(strip.isEndBeyond() ? layout.plotRight + 2 : strip.rect.right(),
                         strip.rect.bottom() + ((strip.lastCompaction ? 20 : 12) * strip.unit));
    // Transactions take the row of the batches or, in a low view, that of the segments.
    const auto transactionsRow = strip.contents->transactional.empty()
                                     ? std::nullopt
                                     : std::optional(layout.batches.isEmpty() ? layout.segments : layout.batches);
    canvas.clip({QPointF(layout.plotLeft - 3, 0), corner}, [&] {
        paintExpired(canvas, cells, strip);
        cells.paintLog();
        if (!strip.isEndBeyond())
            paintNextSlot(canvas, cells, scene);
        if (transactionsRow != layout.segments)
            paintSegments(canvas, strip, layout.segments, scene.namesAllSegments);
        if (transactionsRow)
            paintTransactions(canvas, strip, *transactionsRow);
        else
            paintBatches(canvas, scene);
        paintReadGlow(canvas, strip);
        paintCompactionArrows(canvas, scene);
        if (selected != scene.lanes.end()) {
            paintUncommittedOf(canvas, strip, *selected);
            paintPlannedCrash(canvas, strip, selected->lane.consumer.settings.crash);
        }
    });

    const auto nameRow = [&](const QRectF& row, const QString& name) {
        canvas.drawText({6 * strip.unit, row.top(), layout.plotLeft, row.height()}, name, strip.font(11),
                        canvas.colours.muted);
    };
    if (!strip.contents->segments.empty() && transactionsRow != layout.segments)
        nameRow(layout.segments.adjusted(0, 0, 0, -4 * strip.unit), "segments");
    if (transactionsRow)
        nameRow(*transactionsRow, "transactions");
    else if (!strip.contents->batches.empty() && !layout.batches.isEmpty())
        nameRow(layout.batches, "batches");
    if (strip.isEndBeyond())
        paintHiddenCount(canvas, strip);
    paintLabels(canvas, strip, layout.labels, !cells.showsOffsets());
}

} // namespace minikafka::ui
