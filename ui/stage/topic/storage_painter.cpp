// Draws how a log of segments is stored: a bar over each batch, and an arrow from each record that compaction removed
// to the record that replaced it.
#include "core/base/text/text.h"
#include "core/teaching/narration/storage_narration.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <QPainterPath>

namespace minikafka::ui {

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

bool showsAllArrows(const TopicSnapshot& topic)
{
    return topic.lastCompaction && topic.lastCompaction->logEnd == topic.log().logEndOffset;
}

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

} // namespace minikafka::ui
