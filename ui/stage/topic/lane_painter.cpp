// Draws the groups: a lane for each, with its flags and its lag.
#include "core/teaching/narration/queue_view.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/flags.h"
#include "ui/stage/strip/marks.h"
#include "ui/stage/strip/queue_marks.h"
#include "ui/stage/topic/scene.h"

namespace minikafka::ui {
namespace {

void paintName(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const double unit = strip.unit;
    const auto total = lane.lane.ledger.total;
    const QRectF name(6 * unit, lane.rect.top() - (total ? 8 * unit : 0), strip.rect.left() - (11 * unit),
                      lane.rect.height());
    canvas.drawText(name, groupName(lane.lane.group), strip.boldFont(13), lane.colour, Qt::AlignLeft, Qt::ElideMiddle);
    if (!total)
        return;
    // A number is never cut short. If it does not fit, it is rounded and gets "≈".
    const QString exact = toQt(decimal(*total));
    const QStringList texts{"total " + exact, "Σ " + exact, "Σ ≈" + QString::number(*total, 'g', 3)};
    canvas.drawText(name.translated(0, 17 * unit), firstThatFits(texts, strip.font(12), name.width()), strip.font(12),
                    canvas.colours.text);
}

/// Beside a share group, each lane says what kind of group it is, and what the broker must remember for it.
void paintNameAndKind(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const double unit = strip.unit;
    const QRectF line(6 * unit, lane.rect.center().y() - (8 * unit), strip.rect.left() - (11 * unit), 16 * unit);
    canvas.drawText(line.translated(0, -17 * unit), groupName(lane.lane.group), strip.boldFont(14), lane.colour,
                    Qt::AlignLeft, Qt::ElideMiddle);
    canvas.drawText(line, lane.lane.isQueue ? "share group" : "consumer group", strip.font(11), canvas.colours.muted);
    const std::int64_t records = lane.lane.queue ? rememberedCount(*lane.lane.queue) : 0;
    const QString what = records > 0 ? toQt(counted(records, "record")) : lane.lane.committed ? "1 number" : "nothing";
    canvas.drawText(line.translated(0, 15 * unit),
                    firstThatFits({"remembers " + what, "keeps " + what}, strip.font(11), line.width()), strip.font(11),
                    canvas.colours.muted);
}

void paintStates(const Canvas& canvas, const Scene& scene, const LaneScene& lane)
{
    const Strip& strip = scene.strip;
    if (!lane.lane.queue)
        return;
    const bool knowsSettings = scene.queue && scene.queue->queue && scene.queue->group == lane.lane.group;
    canvas.clip(lane.states.adjusted(-1, -3 * strip.unit, 0, 3 * strip.unit), [&] {
        paintQueueCells(canvas, strip, lane.states,
                        {*lane.lane.queue, lane.colour, knowsSettings ? &scene.queue->queue->group : nullptr});
    });
    const QRectF behind(QPointF(strip.rect.left(), lane.trackY() + (7 * strip.unit)),
                        QPointF(strip.poleX(lane.lane.queue->startOffset), lane.rect.bottom()));
    canvas.drawLabel(
        behind, firstThatFits({"finished, and still in the log", "finished", {}}, strip.font(11), behind.width() - 8),
        strip.font(11), canvas.colours.muted);
}

/// The line that the flags stand on. It shows the lag, and the records that were processed twice or never.
void paintTrack(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const auto bar = [&](double left, double width, double thickness) {
        return QRectF(left, lane.trackY() - (thickness * strip.unit / 2), width, thickness * strip.unit);
    };
    // A share group's records have cells from the start offset on, unless they are too narrow.
    const double end
        = lane.lane.queue && !strip.isZoomedOut() ? strip.poleX(lane.lane.queue->startOffset) : strip.endX();
    canvas.drawBox(bar(strip.rect.left(), end - strip.rect.left(), 5), 2, Qt::NoPen, canvas.colours.track);
    if (!lane.lane.isQueue)
        paintLagBar(canvas, strip, lane.committed, lane.trackY());
    for (const LedgerRun& run : lane.lane.runs) {
        const double left = strip.poleX(run.offsets.first);
        const double width = std::min(strip.poleX(run.offsets.end), end) - left;
        if ((run.fate == Fate::Repeated || run.fate == Fate::Never || run.fate == Fate::Archived) && width > 0)
            canvas.drawBox(bar(left, std::max(width, 3.0), 7), 2, canvas.colours.card,
                           fateColour(run.fate, {}, canvas.colours));
    }
}

/// A badge for each record that the group has dealt with. It stands in the lane, because it is the group's own note:
/// reading leaves no mark on a record.
void paintLedger(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    if (strip.viewport.cellWidth < 24 * strip.unit)
        return;
    for (const LedgerRun& run : lane.lane.runs) {
        const OffsetRange shown = strip.inView({run.offsets.first, std::min(run.offsets.end, strip.log.highWatermark)});
        for (Offset offset = shown.first; offset < shown.end; ++offset) {
            const double x = strip.viewport.xOf(static_cast<double>(offset) + 0.5);
            // A record in flight has a cell that shows its state. Only a repeat needs a badge there.
            const bool hasCell = lane.lane.queue && offset >= lane.lane.queue->startOffset;
            if (x > strip.viewport.plotLeft + (8 * strip.unit) && x < strip.viewport.plotRight - (8 * strip.unit)
                && (!hasCell || run.fate == Fate::Repeated))
                paintFate(canvas, run, lane.colour, {x, hasCell ? lane.states.top() : lane.trackY()}, 0.84 * strip.unit,
                          strip.viewport.cellWidth);
        }
    }
}

void paintLag(const Canvas& canvas, const Scene& scene, const LaneScene& lane)
{
    const Strip& strip = scene.strip;
    const double unit = strip.unit;
    // A commit after the end of the log has no lag. "lag 0" would say that the group has caught up.
    auto known = lane.lane.queue ? lane.lane.queue->lag : std::nullopt;
    if (!lane.lane.queue && lane.lane.committed && strip.log.hasLagFrom(*lane.lane.committed))
        known = strip.log.lagFrom(*lane.lane.committed);
    const bool hasLag = known.has_value();
    const QString lag = known ? number(*known) : "–";
    const double left = std::max(strip.endX(), lane.lane.isQueue ? 0 : lane.committed.banner.right()) + (9 * unit);
    // The words move up if the hollow flag, or the label of an HTTP fetch, needs their place.
    const bool makesWay = (lane.position && lane.position->banner.right() > left - unit)
                          || (lane.lane.lastFetch && strip.endX() - strip.rect.left() < 280 * unit);
    canvas.drawText({left, lane.trackY() - ((makesWay ? 22 : 11) * unit), 0, 22 * unit},
                    "lag " + (scene.hidesLag ? "?" : lag), strip.font(14, hasLag ? QFont::Bold : QFont::Normal),
                    hasLag ? lane.colour : canvas.colours.muted, Qt::AlignLeft, Qt::ElideNone);
    if (const std::int64_t markers = lane.lane.markersInLag; markers > 0 && !makesWay && !scene.hidesLag)
        canvas.drawText({left, lane.rect.center().y() + (7 * unit), lane.rect.right() - left, 14 * unit},
                        toQt(counted(markers, "marker")), strip.font(10.5), canvas.colours.muted);
}

void paintCaption(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    if (!lane.position || lane.positionAt <= lane.committedAt)
        return;
    const QRectF banner = lane.committed.banner;
    const QRectF room(banner.right(), banner.top(), lane.position->poleX - banner.right(), 18 * strip.unit);
    if (textWidth(lane.caption, strip.font(11)) + 6 < room.width())
        canvas.drawLabel(room, lane.caption, strip.font(11), lane.colour);
}

/// The consumer's settings go after the end of a short log. Without room there, they go beside the hollow flag.
void paintBehaviour(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const QString text = behaviourText(lane.lane.consumer.settings);
    if (text.isEmpty())
        return;
    const double unit = strip.unit;
    const QFont font = strip.font(11);
    const QRectF beyond(
        QPointF(std::max(strip.endX() + (98 * unit), lane.committed.banner.right() + (62 * unit)), lane.rect.top()),
        lane.rect.bottomRight());
    if (beyond.width() > 110 * unit
        && QFontMetricsF(font).boundingRect(beyond, Qt::TextWordWrap, text).height() <= beyond.height())
        return canvas.drawNote(beyond, text, font, Qt::AlignVCenter);

    QRectF room(QPointF(strip.rect.left(), lane.rect.center().y() + (5 * unit)),
                QPointF(strip.endX() - 4, lane.rect.bottom()));
    if (const auto& flag = lane.position; flag && flag->banner.center().x() < room.center().x())
        room.setLeft(flag->banner.right() + (6 * unit));
    else if (flag)
        room.setRight(flag->banner.left() - (6 * unit));
    if (!lane.lane.lastFetch) // The label of the last fetch uses the same place.
        canvas.drawText(room, text, font, canvas.colours.muted);
}

/// An outside consumer has no hollow flag, because a broker does not know its position. We mark its last fetch.
void paintLastFetch(const Canvas& canvas, const Strip& strip, const LaneScene& lane)
{
    const auto fetch = lane.lane.lastFetch;
    if (!fetch || fetch->isEmpty() || fetch->end == lane.lane.committed || !strip.log.isInRange(fetch->end))
        return;
    const double x = strip.viewport.xInPlot(fetch->end);
    const double y = lane.rect.center().y();
    const double size = 5 * strip.unit;
    const double beyond = strip.viewport.xOf(fetch->end) - x;
    if (std::abs(beyond) < 1)
        canvas.fillPolygon({{x, y + size - 2}, {x - size, y + (2.3 * size)}, {x + size, y + (2.3 * size)}},
                           lane.colour);

    const QString label
        = QString("%1fetched up to %2%3").arg(beyond <= -1 ? "← " : "", number(fetch->end), beyond >= 1 ? " →" : "");
    const double width = textWidth(label, strip.font(11)) + (18 * strip.unit);
    for (const double left : {x - width, x}) {
        const QRectF place(left, y + (3 * strip.unit), width, 17 * strip.unit);
        if (left >= strip.rect.left() - size && place.right() <= lane.rect.right()
            && !(lane.position && lane.position->banner.intersects(place)))
            return canvas.drawLabel(place, label, strip.font(11), lane.colour);
    }
}

} // namespace

/// It paints in layers, because the poles of the lower lanes pass through the upper lanes.
void paintLanes(const Canvas& canvas, const Scene& scene)
{
    const Strip& strip = scene.strip;
    for (const LaneScene& lane : scene.lanes) {
        if (lane.isSelected && scene.lanes.size() > 1)
            canvas.drawBox(lane.rect, 7 * strip.unit, Qt::NoPen, withAlpha(lane.colour, 0.07));
        (scene.layout.hasQueues ? paintNameAndKind : paintName)(canvas, strip, lane);
        paintTrack(canvas, strip, lane);
    }
    for (const LaneScene& lane : scene.lanes) {
        const double opacity = lane.isSelected || scene.lanes.size() < 4 ? 1 : 0.35; // Many strong poles are confusing.
        if (const Flag& flag = lane.committed; !lane.lane.isQueue)
            paintPole(canvas, strip, flag, lane.trackY() + (2.5 * strip.unit), opacity);
        else if (flag.offset && flag.isInView) // Its own row of cells is nearer than the strip.
            canvas.drawLine({QPointF(flag.poleX, flag.banner.bottom()), QPointF(flag.poleX, lane.states.bottom())},
                            QPen(lane.colour, 2 * strip.unit, Qt::SolidLine, Qt::FlatCap));
        if (lane.position)
            paintPole(canvas, strip, *lane.position, lane.position->banner.center().y(), opacity);
    }
    const double bottom = scene.lanes.empty() ? strip.rect.bottom() + 4 : scene.lanes.back().rect.bottom();
    paintWatermark(canvas, strip, 2, bottom);
    for (const LaneScene& lane : scene.lanes) {
        paintStates(canvas, scene, lane);
        paintLag(canvas, scene, lane);
        paintCaption(canvas, strip, lane);
        paintLastFetch(canvas, strip, lane);
        paintBehaviour(canvas, strip, lane);
    }
    paintFlags(canvas, strip);
    for (const LaneScene& lane : scene.lanes)
        paintLedger(canvas, strip, lane);

    const QRectF spare(QPointF(strip.rect.left() + 4, bottom + (scene.lanes.empty() ? 16 : 4)),
                       scene.layout.lanes.bottomRight());
    if (spare.height() >= 16 * strip.unit)
        canvas.drawNote(spare, scene.laneHint, strip.font(12), Qt::AlignTop);
}

} // namespace minikafka::ui
