// Draws the selected group's ledger along the foot of the strip: a badge under each record that it has dealt with.
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

struct Badge {
    QColor colour;
    QString text; ///< Empty for a tick.
    QString shortText = text;
};

Badge badgeOf(const LedgerRun& run, const QColor& tick, const Colours& colours)
{
    switch (run.fate) {
    case Fate::Repeated: return {colours.warning, "×" + number(run.times)};
    case Fate::Never: return {colours.danger, "never", "0"};
    case Fate::DeadLetter: return {colours.text, "→ dlq", "dlq"};
    case Fate::Once:
    case Fate::Pending: break;
    }
    return {tick, {}};
}

/// A bolt on the boundary at which the consumer is going to die.
void paintPlannedCrash(QPainter& painter, const Scene& scene, CrashPoint crash)
{
    const double unit = scene.layout.unit;
    const double offset = static_cast<double>(crash.offset) + (crash.when == CrashPoint::When::After ? 1 : 0);
    const QPointF centre(scene.viewport.xOf(offset), scene.layout.strip.top() + (16 * unit));
    if (crash.when == CrashPoint::When::Never || offset > scene.highWatermarkAt || centre.x() < 0
        || centre.x() > scene.layout.strip.right())
        return;
    painter.setPen(QPen(scene.colours->card, 1.5 * unit));
    painter.setBrush(scene.colours->danger);
    painter.drawEllipse(centre, 9.5 * unit, 9.5 * unit);
    QPolygonF bolt;
    for (const QPointF corner : {QPointF(1.8, -6.5), {-4, 1}, {-0.6, 1}, {-1.8, 6.5}, {4, -1.2}, {0.6, -1.2}})
        bolt << centre + (corner * unit);
    painter.setPen(Qt::NoPen);
    painter.setBrush(scene.colours->card);
    painter.drawPolygon(bolt);
}

} // namespace

void paintFate(QPainter& painter, const Colours& colours, const LedgerRun& run, const QColor& tick, QPointF centre,
               double unit, double room)
{
    const Badge badge = badgeOf(run, tick, colours);
    painter.setFont(Theme::font(11 * unit, QFont::Bold));
    const auto widthOf
        = [&](const QString& text) { return QFontMetricsF(painter.font()).horizontalAdvance(text) + (10 * unit); };
    const QString text = widthOf(badge.text) < room - 4 ? badge.text : badge.shortText;
    const double height = (text.isEmpty() ? 14 : 16) * unit;
    QRectF box(0, 0, text.isEmpty() ? height : widthOf(text), height);
    box.moveCenter(centre);

    painter.setPen(QPen(colours.card, 1.5 * unit));
    painter.setBrush(badge.colour);
    painter.drawRoundedRect(box, height / 2, height / 2);
    if (text.isEmpty())
        return paintTick(painter, centre, 7 * unit, colours.card);
    painter.setPen(colours.card);
    painter.drawText(box, Qt::AlignCenter, text);
}

void paintLedger(QPainter& painter, const Scene& scene)
{
    const auto lane
        = std::find_if(scene.lanes.begin(), scene.lanes.end(), [](const LaneScene& it) { return it.isSelected; });
    if (lane == scene.lanes.end())
        return;
    const double unit = scene.layout.unit;
    const double y = scene.layout.strip.bottom() + (3 * unit);
    const OffsetRange inView{floorToOffset(scene.viewport.first),
                             std::min(floorToOffset(scene.viewport.offsetAt(scene.layout.strip.right())) + 1,
                                      scene.partition.highWatermark)};

    for (const LedgerRun& run : lane->lane.runs) {
        const OffsetRange shown{std::max(run.offsets.first, inView.first), std::min(run.offsets.end, inView.end)};
        const Badge badge = badgeOf(run, lane->colour, *scene.colours);
        if (shown.isEmpty())
            continue;
        if (scene.viewport.cellWidth < 27 * unit) { // Too narrow for badges.
            const QRectF cells = scene.cellsRect(shown);
            const double height = (run.fate == Fate::Once ? 2 : 6) * unit;
            painter.fillRect(QRectF(cells.left(), y - (height / 2), std::max(cells.width(), 2.0), height),
                             badge.colour);
            continue;
        }
        for (Offset offset = shown.first; offset < shown.end; ++offset)
            paintFate(painter, *scene.colours, run, lane->colour,
                      {scene.viewport.xOf(static_cast<double>(offset) + 0.5), y}, unit, scene.viewport.cellWidth);
    }
    paintPlannedCrash(painter, scene, lane->lane.consumer.settings.crash);
}

} // namespace minikafka::ui
