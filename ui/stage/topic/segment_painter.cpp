// Draws what only a log of segments has: brackets over its segments and batches, the part that has expired, and arrows
// from what compaction removed to what replaced it.
#include "core/base/text/text.h"
#include "core/teaching/narration/storage_narration.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <QPainter>
#include <QPainterPath>

namespace minikafka::ui {
namespace {

/// From the longest to the shortest.
QString firstThatFits(const QPainter& painter, const std::initializer_list<std::string>& texts, double room)
{
    const QFontMetricsF metrics(painter.font());
    for (const std::string& text : texts) {
        if (metrics.horizontalAdvance(toQt(text)) <= room)
            return toQt(text);
    }
    return {};
}

/// The row's part over `offsets`, inside the plot.
QRectF spanOf(const Scene& scene, OffsetRange offsets, const QRectF& row)
{
    const double gap = std::min(3 * scene.layout.unit, scene.viewport.cellWidth / 14);
    const QRectF cells = scene.cellsRect(offsets);
    return {QPointF(cells.left() + std::max(gap, 1.0), row.top()),
            QPointF(cells.right() - std::max(gap, 1.0), row.bottom())};
}

void paintSegment(QPainter& painter, const Scene& scene, const SegmentInfo& segment)
{
    const double unit = scene.layout.unit;
    const QRectF row = scene.layout.segments;
    QRectF span = spanOf(scene, segment.offsets, row);
    const double rightmost = scene.isEndBeyond() ? scene.layout.plotRight : row.right();
    if (segment.offsets.isEmpty()) // It waits over the next slot.
        span = {
            QPointF(span.left() + (2 * unit), row.top()),
            QPointF(std::min(span.left() + std::max(scene.viewport.cellWidth, 44 * unit) - (7 * unit), row.right() - 2),
                    row.bottom())};
    if (span.right() < row.left() || span.left() > rightmost || span.width() < 1)
        return;

    const QColor colour = segment.isActive ? scene.colours->link : scene.colours->muted;
    const double y = std::round(row.bottom() - (4 * unit)) + 0.5;
    painter.setPen(QPen(colour, std::round(unit)));
    painter.drawPolyline(
        QPolygonF({{span.left(), row.bottom()}, {span.left(), y}, {span.right(), y}, {span.right(), row.bottom()}}));

    const double left = std::max(span.left(), row.left());
    const double room = (segment.offsets.isEmpty() ? rightmost : std::min(span.right(), rightmost)) - left;
    const std::string name = shortSegmentName(segment.offsets.first);
    const std::string size = byteSize(segment.sizeBytes);
    painter.setFont(Theme::monoFont(11 * unit));
    const QString text
        = segment.isActive
              ? firstThatFits(painter, {concat(name, " active · ", size), name + " active", "active"}, room)
              : firstThatFits(painter, {concat(name, " · ", size), name, shortSegmentName(segment.offsets.first, "")},
                              room);
    painter.drawText(QRectF(left, row.top(), room + 2, y - row.top()), Qt::AlignVCenter | Qt::TextDontClip, text);
}

void paintBatch(QPainter& painter, const Scene& scene, const BatchInfo& batch)
{
    const double unit = scene.layout.unit;
    const QRectF row = scene.layout.batches;
    const QRectF span = spanOf(scene, batch.offsets, row).adjusted(0, 2 * unit, 0, -unit);
    const QRectF seen = span.intersected(QRectF(row.topLeft(), QPointF(scene.layout.plotRight, row.bottom())));
    if (seen.width() < 2 || row.isEmpty())
        return;
    const Colours& colours = *scene.colours;
    const bool isSelected = scene.selectedOffset && batch.offsets.contains(*scene.selectedOffset);
    painter.setPen(Qt::NoPen);
    painter.setBrush(!batch.damage.empty() ? withAlpha(colours.danger, 0.2)
                     : isSelected          ? colours.selection
                                           : mixed(colours.card, colours.track, 0.55));
    painter.drawRoundedRect(span, 3 * unit, 3 * unit);

    const std::string size
        = concat(byteSize(batch.sizeBytes), batch.codec == Codec::None ? "" : concat(" ", nameOf(batch.codec)));
    painter.setFont(scene.font(10));
    painter.setPen(!batch.damage.empty() ? colours.danger : isSelected ? colours.text : colours.muted);
    painter.drawText(
        seen, Qt::AlignCenter | Qt::TextDontClip,
        firstThatFits(painter,
                      {concat(counted(batch.recordCount, "record"), " in ", size), size, byteSize(batch.sizeBytes)},
                      seen.width() - 4));
}

} // namespace

void paintBrackets(QPainter& painter, const Scene& scene)
{
    for (const SegmentInfo& segment : scene.topic->strip.segments)
        paintSegment(painter, scene, segment);
    for (const BatchInfo& batch : scene.topic->strip.batches)
        paintBatch(painter, scene, batch);
}

void paintBracketNames(QPainter& painter, const Scene& scene)
{
    const StageLayout& layout = scene.layout;
    painter.setFont(scene.font(11));
    painter.setPen(scene.colours->muted);
    const auto name = [&](const QRectF& row, const QString& text) {
        painter.drawText(QRectF(6 * layout.unit, row.top(), layout.plotLeft, row.height()),
                         Qt::AlignVCenter | Qt::TextDontClip, text);
    };
    if (!scene.topic->strip.segments.empty())
        name(layout.segments.adjusted(0, 0, 0, -4 * layout.unit), "segments");
    if (!scene.topic->strip.batches.empty() && !layout.batches.isEmpty())
        name(layout.batches, "batches");
}

bool showsAllArrows(const TopicSnapshot& topic)
{
    return topic.lastCompaction && topic.lastCompaction->logEnd == topic.log().logEndOffset;
}

void paintSuperseding(QPainter& painter, const Scene& scene)
{
    constexpr int mostArrows = 16;
    const auto& report = scene.topic->lastCompaction;
    const double unit = scene.layout.unit;
    if (!report || scene.viewport.cellWidth < 24 * unit)
        return;
    // All of them until the log grows again. After that, only the selected record's.
    const bool showsAll = showsAllArrows(*scene.topic);
    const double y = scene.layout.strip.bottom() - (3 * unit);
    const auto concerns = [&](const Removal& it) {
        return it.reason == Removal::Reason::Superseded
               && (scene.selectedOffset == it.offset || scene.selectedOffset == it.by);
    };
    const bool hasFocus = std::any_of(report->removals.begin(), report->removals.end(), concerns);
    int count = 0;
    for (const Removal& removal : report->removals) {
        const double from = scene.cellsRect({removal.offset, removal.offset + 1}).center().x();
        const double to = scene.cellsRect({removal.by, removal.by + 1}).center().x() - (scene.viewport.cellWidth / 4);
        const bool isSelected = concerns(removal);
        const bool isInView = from >= scene.layout.plotLeft && from <= scene.layout.plotRight
                              && removal.offset >= scene.partition.logStartOffset;
        if (removal.reason != Removal::Reason::Superseded || !isInView || !(showsAll || isSelected)
            || ++count > mostArrows)
            continue;
        const double dip = std::min(14 + ((to - from) / unit / 22), 26.0) * unit;
        QPainterPath arrow({from, y});
        arrow.cubicTo({from, y + dip}, {to, y + dip}, {to, y + (5 * unit)});
        const QColor colour = withAlpha(scene.colours->link, isSelected || !hasFocus ? 1 : 0.45);
        painter.strokePath(arrow, QPen(colour, 1.5 * unit, Qt::SolidLine, Qt::RoundCap));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(from, y), 2.2 * unit, 2.2 * unit);
        painter.drawPolygon(
            QPolygonF({{to, y - unit}, {to - (4 * unit), y + (6 * unit)}, {to + (4 * unit), y + (6 * unit)}}));
    }
}

} // namespace minikafka::ui
