// Draws what is under a share group's lane: its workers with a wire to each record that they hold, and the order in
// which each group has processed the records.
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <ranges>

namespace minikafka::ui {
namespace {

constexpr double narrowestWorker = 84;
constexpr double widestWorker = 150;
constexpr double forHiddenCount = 58;

void paintWorkerWires(const Canvas& canvas, const Scene& scene, const WorkerBox& box, const LaneScene& lane)
{
    const Strip& strip = scene.strip;
    const bool isTroubled = box.worker->isInTrouble();
    const QPen pen(isTroubled ? canvas.colours.danger : lane.colour, (box.isSelected ? 2 : 1.5) * strip.unit,
                   isTroubled ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap);
    for (const auto& [partition, offsets] : box.worker->held) {
        const double left = strip.poleX(offsets.first);
        const double right = strip.poleX(offsets.end);
        if (partition != strip.where.partition || right <= left)
            continue;
        const QPointF from((left + right) / 2, lane.states.bottom() + (offsets.size() > 1 ? 3 * strip.unit : 0));
        if (offsets.size() > 1)
            canvas.drawLine({QPointF(left + (8 * strip.unit), from.y()), QPointF(right - (8 * strip.unit), from.y())},
                            pen);
        const QPointF to(box.rect.center().x(), box.rect.top());
        const double middle = (scene.layout.workers.top() + to.y()) / 2;
        QPainterPath path(from);
        path.cubicTo({from.x(), middle + (4 * strip.unit)}, {to.x(), middle - (4 * strip.unit)}, to);
        canvas.painter.strokePath(path, pen);
    }
}

void paintWorkerBox(const Canvas& canvas, const Scene& scene, const WorkerBox& box)
{
    const Strip& strip = scene.strip;
    const double unit = strip.unit;
    const MemberCard& worker = *box.worker;
    const bool isTroubled = worker.isInTrouble();
    const QColor ink = isTroubled ? canvas.colours.danger : scene.queueColour;
    canvas.drawBox(box.rect, 7 * unit,
                   QPen(ink, (box.isSelected ? 2.2 : 1.3) * unit, isTroubled ? Qt::DashLine : Qt::SolidLine),
                   box.isSelected ? mixed(canvas.colours.card, ink, 0.1) : canvas.colours.card);
    const QRectF inside = box.rect.adjusted(8 * unit, 3 * unit, -6 * unit, -3 * unit);
    const QRectF first(inside.topLeft(), QSizeF(inside.width(), inside.height() / 2));
    const QString name = oneLine(worker.name);
    canvas.drawText(first, name, strip.boldFont(12.5), ink, Qt::AlignLeft, Qt::ElideMiddle);
    if (worker.isSlowed && textWidth(name + " slow", strip.boldFont(12.5)) < first.width())
        canvas.drawText(first, "slow", strip.font(10.5), canvas.colours.muted, Qt::AlignRight);

    const QString doing = oneLine(worker.doingText);
    QStringList texts{oneLine(worker.ownsText)};
    if (isTroubled)
        texts = {doing, doing.section(';', 0, 0)};
    else if (worker.held.empty())
        texts = {worker.isOwn ? doing : texts.front(), "waits"};
    canvas.drawText(first.translated(0, first.height()), firstThatFits(texts, strip.font(11), first.width()),
                    strip.font(11), worker.held.empty() && !isTroubled ? canvas.colours.muted : canvas.colours.text);
}

void paintOrderRow(const Canvas& canvas, const Strip& strip, const LaneScene& lane, const QRectF& row)
{
    const double unit = strip.unit;
    const Colours& colours = canvas.colours;
    const QString name = groupName(lane.lane.group);
    const QRectF label(6 * unit, row.top(), row.left() - (11 * unit), row.height());
    canvas.drawText(label, firstThatFits({"order in " + name, name}, strip.font(11), label.width()), strip.font(11),
                    lane.colour, Qt::AlignLeft, Qt::ElideMiddle);
    if (lane.lane.order.empty())
        return canvas.drawText(row,
                               lane.lane.committed > strip.log.logStartOffset ? "the app has seen none of its work"
                                                                              : "nothing processed yet",
                               strip.font(11), colours.muted);

    const LedgerSummary& ledger = lane.lane.ledger;
    const QString verdict = (ledger.overtaken > 0 ? number(ledger.overtaken) + " out of order" : "in order")
                            + (ledger.repeated > 0 ? ", " + number(ledger.repeated) + " repeated" : "");
    const QFont font = strip.boldFont(11);
    const auto textOf = [](const LedgerTurn& turn) { return toQt(offsetsLabel(turn.offsets)); };
    const auto widthOf
        = [&](const LedgerTurn& turn) { return std::max(textWidth(textOf(turn), font) + (10 * unit), 21 * unit); };

    // The newest are shown, as many as fit.
    std::span turns(lane.lane.order);
    double room = row.width() + (50 * unit) - textWidth(verdict, font);
    const auto tooOld = std::find_if(turns.rbegin(), turns.rend(),
                                     [&](const LedgerTurn& it) { return (room -= widthOf(it) + (3 * unit)) < 0; });
    double x = row.left();
    for (const LedgerTurn& turn : turns.last(static_cast<std::size_t>(tooOld - turns.rbegin()))) {
        const QRectF chip(x, row.top() + (1.5 * unit), widthOf(turn), row.height() - (3 * unit));
        const QColor fill = turn.isRepeat      ? colours.warning
                            : turn.isOvertaken ? lane.colour
                                               : mixed(colours.card, lane.colour, 0.13);
        canvas.drawBox(chip, 4 * unit, Qt::NoPen, fill);
        canvas.drawLabel(chip, textOf(turn), font, turn.isRepeat || turn.isOvertaken ? colours.card : colours.text);
        x = chip.right() + (3 * unit);
    }
    canvas.drawText({x + (5 * unit), row.top(), 0, row.height()}, verdict, strip.font(11), colours.muted, Qt::AlignLeft,
                    Qt::ElideNone);
}

} // namespace

void Scene::addWorkers(const MemberCard* selected)
{
    const QRectF area = layout.workers;
    if (!queue || area.isEmpty() || queue->members.empty())
        return;
    const double unit = layout.unit;
    const double gap = 8 * unit;
    const auto fitInto = [&](double width) {
        return std::max<std::int64_t>(std::llround(std::floor((width + gap) / ((narrowestWorker * unit) + gap))), 1);
    };
    const bool allFit = std::ssize(queue->members) <= fitInto(area.width());
    const double room = area.width() - (allFit ? 0 : forHiddenCount * unit);

    // If they do not all fit, those that a class would look at are kept: in trouble, or with a record in view.
    const auto isInView = [&](const HeldRecords& it) {
        return it.partition == strip.where.partition && !strip.inView(it.offsets).isEmpty();
    };
    std::vector<const MemberCard*> shown;
    shown.reserve(queue->members.size());
    for (const MemberCard& it : queue->members)
        shown.push_back(&it);
    std::ranges::stable_sort(shown, std::greater(), [&](const MemberCard* it) {
        return std::tuple(selected && it->name == selected->name, it->isInTrouble(),
                          std::ranges::any_of(it->held, isInView));
    });
    shown.resize(std::min(shown.size(), static_cast<std::size_t>(fitInto(room))));
    std::ranges::sort(shown, std::less());

    const auto count = static_cast<double>(shown.size());
    const double pitch = std::min((room + gap) / count, (widestWorker + 30) * unit);
    const double width = std::min(pitch - gap, widestWorker * unit);
    const double height = std::min(42 * unit, area.height() - (12 * unit));
    double x = area.left()
               + std::max((std::min(room, layout.plotRight - area.left()) - (pitch * (count - 1)) - width) / 2, 0.0);
    for (const MemberCard* it : shown) {
        workers.push_back({it,
                           {x, area.bottom() - height - (3 * unit), width, height},
                           selected && it->isOwn && it->name == selected->name});
        x += pitch;
    }
}

void paintWorkers(const Canvas& canvas, const Scene& scene)
{
    const QRectF area = scene.layout.workers;
    if (!scene.queue || area.isEmpty())
        return;
    const Strip& strip = scene.strip;
    if (scene.workers.empty())
        return canvas.drawText(
            area, scene.invitesToProduce ? "No workers. Press Add worker, or Acquire to work by hand." : "No workers.",
            strip.font(12), canvas.colours.muted);
    const auto lane
        = std::ranges::find(scene.lanes, scene.queue->group, [](const LaneScene& it) { return it.lane.group; });
    for (const WorkerBox& box : scene.workers) {
        if (lane != scene.lanes.end())
            paintWorkerWires(canvas, scene, box, *lane);
        paintWorkerBox(canvas, scene, box);
    }
    const QRectF last = scene.workers.back().rect;
    if (const auto hidden = std::ssize(scene.queue->members) - std::ssize(scene.workers); hidden > 0)
        canvas.drawLabel({last.topRight(), QPointF(area.right(), last.bottom())}, number(hidden) + " more",
                         strip.font(11), canvas.colours.muted);
}

void paintOrder(const Canvas& canvas, const Scene& scene)
{
    const QRectF area = scene.layout.order;
    const double height = orderRowHeight * scene.layout.unit;
    const auto capacity = static_cast<std::ptrdiff_t>(area.height() / height);
    // The selected group comes first when there are more lanes than rows.
    std::vector<const LaneScene*> shown;
    shown.reserve(scene.lanes.size());
    for (const LaneScene& lane : scene.lanes)
        shown.push_back(&lane);
    if (std::ssize(shown) > capacity)
        std::ranges::stable_partition(shown, &LaneScene::isSelected);
    double top = area.top() + (2 * scene.layout.unit);
    for (const LaneScene* lane : std::views::take(shown, capacity)) {
        paintOrderRow(canvas, scene.strip, *lane, {area.left(), top, area.width(), height});
        top += height;
    }
}

} // namespace minikafka::ui
