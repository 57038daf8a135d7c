// Draws the instances of a service: a box for each, its table, and the lines from what it reads to what it writes.
#include "ui/kit/text.h"
#include "ui/stage/pipeline/pipeline_frame.h"
#include "ui/stage/strip/marks.h"
#include <QRegularExpression>

namespace minikafka::ui {
namespace {

using InstanceHealth = ServiceInstance::Health;

QColor inkOf(const InstanceCard& card, const PipelineFrame& frame, const Colours& colours)
{
    switch (card.health) {
    case InstanceHealth::Crashed:
    case InstanceHealth::Fenced: return colours.danger;
    case InstanceHealth::Frozen: return colours.warning;
    case InstanceHealth::Stopped: return colours.muted;
    case InstanceHealth::Running: break;
    }
    return frame.colour;
}

QPainterPath wireDown(QPointF from, QPointF to)
{
    const double middle = (from.y() + to.y()) / 2;
    QPainterPath path(from);
    path.cubicTo({from.x(), middle}, {to.x(), middle}, to);
    return path;
}

double middleOf(const Strip& strip, OffsetRange offsets)
{
    return (strip.poleX(offsets.first) + strip.poleX(offsets.end)) / 2;
}

/// The lines of a finished batch stay, faintly, until the next one.
void paintWiresOf(const Canvas& canvas, const PipelineFrame& frame, const InstanceBox& box)
{
    const InstanceCard& card = *box.card;
    const double unit = frame.unit;
    const QColor colour = mixed(canvas.colours.card, inkOf(card, frame, canvas.colours), card.hasBatch ? 1 : 0.4);
    const bool isAlive = card.health == InstanceHealth::Running || card.health == InstanceHealth::Frozen;
    const QPen pen(colour, 2 * unit, isAlive ? Qt::SolidLine : Qt::DotLine, Qt::RoundCap);
    const auto onEdge = [&](double x) {
        return std::clamp(x, box.rect.center().x() - (box.rect.width() / 3),
                          box.rect.center().x() + (box.rect.width() / 3));
    };

    for (const auto& [strip, topic] : frame.input) {
        if (const auto read = card.read.find(strip.where.partition); read != card.read.end() && !strip.log.isOffline) {
            const double x = middleOf(strip, read->second);
            canvas.painter.strokePath(wireDown({x, strip.rect.bottom() + unit}, {onEdge(x), box.rect.top()}), pen);
            if (card.hasBatch)
                paintUncommitted(canvas, strip, static_cast<double>(read->second.first),
                                 static_cast<double>(read->second.end), colour, Qt::SolidLine);
        }
    }
    for (const auto& [strip, topic] : frame.output) {
        if (const auto written = card.written.find(strip.where.partition);
            written != card.written.end() && !strip.log.isOffline && written->second.first < strip.log.highWatermark) {
            if (card.hasBatch && frame.output.size() > 1) // Its line may pass behind other rows.
                paintUncommitted(canvas, strip, static_cast<double>(written->second.first),
                                 static_cast<double>(written->second.end), colour, Qt::SolidLine);
            // It points right of the middle, and passes the row of brackets straight down, so that their words stay
            // clear.
            const QPointF tip(middleOf(strip, written->second) + (strip.viewport.cellWidth / 5), strip.rect.top());
            const QPointF base = tip - QPointF(0, 6 * unit);
            QPainterPath path = wireDown({onEdge(tip.x()), box.rect.bottom()},
                                         {tip.x(), std::min(frame.brackets.top() + (4 * unit), base.y())});
            path.lineTo(base);
            canvas.painter.strokePath(path, pen);
            canvas.fillPolygon({tip, base - QPointF(4 * unit, 0), base + QPointF(4 * unit, 0)}, colour);
        }
    }
}

/// The arrow points to the changelog, unless the table is being read from its topic.
void paintStateWire(const Canvas& canvas, const PipelineFrame& frame)
{
    if (frame.state.empty() || frame.boxes.empty())
        return;
    const bool isRestoring
        = std::ranges::any_of(frame.pipeline->instances, [](const auto& it) { return !it.restoredTo.empty(); });
    const double y = (frame.state.front().strip.rect.top() + frame.state.back().strip.rect.bottom()) / 2;
    QPointF from(frame.boxes.back().rect.right() + (3 * frame.unit), y);
    QPointF tip(frame.state.front().strip.rect.left() - frame.unit, y);
    if (isRestoring || !frame.pipeline->settings.aggregates())
        std::swap(from, tip);
    const QColor colour = isRestoring ? frame.colour : canvas.colours.muted;
    const QPointF base = tip + QPointF(std::copysign(7 * frame.unit, from.x() - tip.x()), 0);
    canvas.drawLine({from, base}, QPen(colour, 2 * frame.unit));
    canvas.fillPolygon({tip, base - QPointF(0, 4.5 * frame.unit), base + QPointF(0, 4.5 * frame.unit)}, colour);
}

struct BoxLine {
    QStringList texts; ///< From the longest to the shortest.
    QFont font;
    QColor colour;
};

std::vector<BoxLine> linesOf(const InstanceCard& card, const PipelineFrame& frame, const Colours& colours)
{
    const Pipeline& pipeline = *frame.pipeline;
    const QColor ink = inkOf(card, frame, colours);
    const QString name = oneLine(card.name);
    const QString tag = card.isReplaced ? " · zombie"
                        : pipeline.group.lanes.size() > 1 && !card.partitions.empty()
                            ? " · " + toQt(joined(card.partitions, ", ", [](int it) { return concat("P", it); }))
                            : "";
    const QString guarantee = toQt(labelOf(pipeline.settings.guarantee));
    const QString epoch = card.producer ? QString("epoch %1").arg(card.producer->epoch) : "";
    const QString activity = oneLine(card.activity);

    std::vector<BoxLine> lines{
        {{name + tag, name}, frame.font(13.5, QFont::Bold), ink},
        {epoch.isEmpty() ? QStringList{guarantee} : QStringList{guarantee + " · " + epoch, epoch}, frame.font(11.5),
         colours.text},
        {{activity, activity.section(QRegularExpression("[;:]| before"), 0, 0)},
         frame.font(11.5),
         card.health == InstanceHealth::Running ? colours.muted : ink}};
    if (card.transactionOpenFor) {
        const QString time = QString("open for %1 s").arg(card.transactionOpenFor->count() / 1'000);
        lines.push_back({{"transaction " + time, time}, frame.font(11.5), colours.warning});
    }
    return lines;
}

void paintLines(const Canvas& canvas, const QRectF& room, std::span<const BoxLine> lines, double pitch)
{
    QRectF line(room.left(), room.center().y() - (pitch * static_cast<double>(lines.size()) / 2), room.width(), pitch);
    for (const auto& [texts, font, colour] : lines) {
        canvas.drawText(line, firstThatFits(texts, font, line.width()), font, colour, Qt::AlignHCenter,
                        Qt::ElideMiddle);
        line.translate(0, pitch);
    }
}

void paintTable(const Canvas& canvas, const PipelineFrame& frame, const InstanceCard& card, const QRectF& room)
{
    const double unit = frame.unit;
    const Colours& colours = canvas.colours;
    canvas.drawBox(room, 5 * unit, colours.border, colours.card);
    if (card.rows.empty())
        return canvas.drawText(room, card.health == InstanceHealth::Running ? "empty table" : "no table",
                               frame.font(11), colours.muted, Qt::AlignHCenter);

    const double pitch = 16 * unit;
    const auto perColumn = std::max<std::int64_t>(floorToOffset((room.height() - (3 * unit)) / pitch), 1);
    const auto columns = std::clamp<std::int64_t>(floorToOffset(room.width() / (104 * unit)), 1,
                                                  ((card.rowCount - 1) / perColumn) + 1);
    const std::int64_t places = perColumn * columns;
    const std::int64_t shown
        = std::min<std::int64_t>(card.rowCount > places ? places - 1 : places, std::ssize(card.rows));
    const double width = room.width() / static_cast<double>(columns);
    const auto placeOf = [&](std::int64_t index) {
        const std::int64_t column = index / perColumn;
        return QRectF(room.left() + (width * static_cast<double>(column)) + (2 * unit),
                      room.top() + (2 * unit) + (pitch * static_cast<double>(index % perColumn)), width - (4 * unit),
                      pitch);
    };

    // The row that has changed last is always among those shown.
    const std::int64_t newest = std::ranges::find(card.rows, true, &StateRow::isNewest) - card.rows.begin();
    const std::int64_t first = std::clamp<std::int64_t>(newest - shown + 1, 0, std::ssize(card.rows) - shown);
    for (std::int64_t index = 0; index < shown; ++index) {
        const StateRow& row = card.rows.at(static_cast<std::size_t>(first + index));
        const QRectF place = placeOf(index);
        if (row.isNewest)
            canvas.drawBox(place, 3 * unit, Qt::NoPen, mixed(colours.card, frame.colour, 0.16));
        const QRectF text = place.adjusted(4 * unit, 0, -4 * unit, 0);
        const QFont bold = frame.font(12, QFont::DemiBold);
        const double valueWidth = std::min(textWidth(oneLine(row.value), bold) + 2, text.width() * 0.6);
        canvas.drawText(text.adjusted(0, 0, -valueWidth - (4 * unit), 0), oneLine(row.key), frame.font(12),
                        colours.text, Qt::AlignLeft, Qt::ElideMiddle);
        canvas.drawText(text.adjusted(text.width() - valueWidth, 0, 0, 0), oneLine(row.value), bold, colours.text,
                        Qt::AlignRight);
    }
    if (shown < card.rowCount)
        canvas.drawText(placeOf(shown).adjusted(4 * unit, 0, 0, 0), "and " + number(card.rowCount - shown) + " more",
                        frame.font(11), colours.muted);
}

void paintInstance(const Canvas& canvas, const PipelineFrame& frame, const InstanceBox& box)
{
    const double unit = frame.unit;
    const InstanceCard& card = *box.card;
    const QColor ink = inkOf(card, frame, canvas.colours);
    if (box.isSelected)
        canvas.drawBox(box.rect.adjusted(-2 * unit, -2 * unit, 2 * unit, 2 * unit), 10 * unit,
                       QPen(withAlpha(ink, 0.35), 4 * unit));
    canvas.drawBox(box.rect, 8 * unit,
                   QPen(ink, 1.6 * unit, card.health == InstanceHealth::Running ? Qt::SolidLine : Qt::DashLine),
                   canvas.colours.field);

    std::vector<BoxLine> lines = linesOf(card, frame, canvas.colours);
    const QRectF inside = box.rect.adjusted(6 * unit, 5 * unit, -6 * unit, -6 * unit);
    if (frame.state.empty() || inside.width() < 70 * unit)
        return paintLines(canvas, inside, lines, 15.5 * unit);
    if (inside.width() >= 270 * unit) {
        const double textRight = inside.left() + (164 * unit);
        paintLines(canvas, {inside.topLeft(), QPointF(textRight - (6 * unit), inside.bottom())}, lines, 16 * unit);
        return paintTable(canvas, frame, card, {QPointF(textRight, inside.top() + unit), inside.bottomRight()});
    }

    // A narrow box has its table under the words. Its second line stays only if it has an epoch.
    lines.resize(3);
    if (!card.producer)
        lines.erase(lines.begin() + 1);
    const double textHeight = 14.5 * unit * static_cast<double>(lines.size());
    paintLines(canvas, {inside.topLeft(), QSizeF(inside.width(), textHeight)}, lines, 14.5 * unit);
    paintTable(canvas, frame, card, inside.adjusted(0, textHeight + (3 * unit), 0, 0));
}

} // namespace

void paintInstanceWires(const Canvas& canvas, const PipelineFrame& frame)
{
    for (const InstanceBox& box : frame.boxes)
        paintWiresOf(canvas, frame, box);
    paintStateWire(canvas, frame);
}

void paintInstances(const Canvas& canvas, const PipelineFrame& frame)
{
    for (const InstanceBox& box : frame.boxes)
        paintInstance(canvas, frame, box);
}

} // namespace minikafka::ui
