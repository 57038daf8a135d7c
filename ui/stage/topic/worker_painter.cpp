// Places and draws the workers of a share group under its lane, with a wire to each record that they hold.
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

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
    QStringList texts{oneLine(worker.ownsText), oneLine(worker.ownsText).section("holds ", -1)};
    if (isTroubled)
        texts = {doing, doing.section(';', 0, 0)};
    else if (worker.held.empty())
        texts = {worker.isOwn ? doing : texts.front(), "waits"};
    canvas.drawText(first.translated(0, first.height()), firstThatFits(texts, strip.font(11), first.width()),
                    strip.font(11), worker.held.empty() && !isTroubled ? canvas.colours.muted : canvas.colours.text);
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

} // namespace minikafka::ui
