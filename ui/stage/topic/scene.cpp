#include "ui/stage/topic/scene.h"

#include "ui/kit/text.h"
#include "ui/stage/strip/flags.h"

namespace minikafka::ui {
namespace {

void paintOverview(const Canvas& canvas, const Scene& scene)
{
    const Colours& colours = canvas.colours;
    const Strip& strip = scene.strip;
    const QRectF whole = scene.layout.overview;
    const double radius = 5 * strip.unit;
    canvas.drawText({6 * strip.unit, whole.top(), whole.left(), whole.height()}, "whole log", strip.font(11),
                    colours.muted);
    canvas.drawBox(whole.translated(0.5, 0.5), radius, colours.border, colours.field);
    if (strip.offsets().isEmpty())
        return;

    const auto xOf = [&, log = strip.offsets()](double offset) {
        const double share = (offset - static_cast<double>(log.first)) / static_cast<double>(log.end - log.first);
        return whole.left() + (std::clamp(share, 0.0, 1.0) * whole.width());
    };
    constexpr double narrowest = 10;
    const double left = std::min(xOf(strip.viewport.first), whole.right() - narrowest);
    const double right = std::max(xOf(strip.viewport.first + strip.viewport.span()), left + narrowest);
    canvas.drawBox({left + 0.5, whole.top() + 0.5, right - left, whole.height()}, radius, colours.muted,
                   withAlpha(colours.muted, 0.09));
    for (const LaneScene& lane : scene.lanes) {
        const double x = std::clamp(xOf(lane.committedAt), whole.left() + 4, whole.right() - 3);
        if (lane.lane.committed)
            canvas.painter.fillRect(QRectF(x - 1.5, whole.top() + 3, 3, whole.height() - 5), lane.colour);
    }
}

void paintLogAndLanes(const Canvas& canvas, const Scene& scene)
{
    if (scene.replicas.empty())
        paintLog(canvas, scene);
    else
        paintReplicas(canvas, scene.strip, scene.replicas, scene.layout.labels, scene.topic->minInSync);
    paintLanes(canvas, scene);
    paintWorkers(canvas, scene);
    paintOrder(canvas, scene);
}

} // namespace

void Scene::addLane(LaneScene lane)
{
    const auto start = static_cast<double>(strip.log.logStartOffset);
    const auto end = static_cast<double>(strip.log.highWatermark);
    const ConsumerState& consumer = lane.lane.consumer;
    lane.rect = layout.laneRect(static_cast<int>(lanes.size()));
    lane.committedAt = lane.lane.committed ? std::clamp(lane.committedAt, 0.0, end) : start;

    // The commit is above the middle of the lane and the position is below it. Between them run the ledger's badges.
    const double height = std::round(17.5 * layout.unit);
    const double middle = std::round(6 * layout.unit);
    const QRectF below(layout.plotLeft, lane.rect.center().y() + middle, layout.strip.width() - 12, height);
    if (lane.lane.isQueue) { // The flag has a row of its own, above the states.
        const QRectF above(below.left(), lane.rect.top() + (3 * layout.unit), below.width(), height);
        lane.states = {QPointF(layout.plotLeft, above.bottom() + (4 * layout.unit)),
                       QPointF(layout.plotRight, lane.rect.bottom() - (3 * layout.unit))};
        lane.committed = startFlag(strip, lane.lane.group, lane.lane.committed, lane.colour);
        placeFlag(lane.committed, strip, lane.committedAt, above);
        strip.flags.push_back(lane.committed);
        return lanes.push_back(std::move(lane));
    }
    const bool startsAtEnd = !lane.lane.committed && consumer.settings.reset == OffsetReset::Latest;
    lane.committed = commitFlag(strip, lane.lane.group, lane.lane.committed, lane.lane.isCommitLost, lane.colour);
    placeFlag(lane.committed, strip, startsAtEnd ? end : lane.committedAt, below.translated(0, -(2 * middle) - height));
    strip.flags.push_back(lane.committed);
    if (consumer.position && lane.positionAt) {
        lane.positionAt = std::clamp(*lane.positionAt, 0.0, end);
        lane.position = positionFlag(strip, lane.lane.group, *consumer.position, lane.colour);
        if (hidesPosition)
            lane.position->label = "position ?";
        placeFlag(*lane.position, strip, *lane.positionAt, below);
        strip.flags.push_back(*lane.position);
    }
    lanes.push_back(std::move(lane));
}

std::vector<Strip> Scene::strips() const
{
    std::vector<Strip> all(replicas.size() + 1, strip);
    std::ranges::transform(replicas, all.begin(), &ReplicaRow::strip);
    return all;
}

void paintScene(const Canvas& canvas, const Scene& scene)
{
    paintLogAndLanes(canvas, scene);
    if (scene.footnote.text.isEmpty())
        return paintOverview(canvas, scene);
    const QRectF row = scene.layout.overview;
    canvas.drawText({QPointF(2 * scene.layout.unit, row.top()), QPointF(scene.layout.strip.right(), row.bottom())},
                    scene.footnote.text, scene.strip.boldFont(11.5), scene.footnote.colour);
}

Picture pictureOf(Scene scene)
{
    scene.laneHint.clear();
    scene.invitesToProduce = false;
    scene.strip.makeStill();
    for (ReplicaRow& row : scene.replicas)
        row.strip.makeStill();
    for (WorkerBox& box : scene.workers)
        box.isSelected = false;

    // The picture of a short log ends where the widest flag would end, unless there are words further to the right.
    const QRectF cells = scene.layout.strip;
    const double unit = scene.layout.unit;
    const auto hasWords = [](const LaneScene& lane) { return !behaviourText(lane.lane.consumer.settings).isEmpty(); };
    double width = cells.right();
    if (scene.replicas.empty() && !scene.layout.hasQueues && std::ranges::none_of(scene.lanes, hasWords))
        width = std::min(width, scene.strip.viewport.xOf(scene.strip.highWatermarkAt) + (190 * unit));
    const QRectF name(6 * unit, cells.top(), cells.left() - (11 * unit), cells.height());
    const auto paint = [scene, name](const Canvas& canvas) {
        paintLogAndLanes(canvas, scene);
        if (scene.replicas.empty())
            canvas.drawText(name, oneLine(scene.topic->info.name), scene.strip.font(14, QFont::Bold),
                            canvas.colours.text, Qt::AlignLeft, Qt::ElideMiddle);
    };
    const double lanesEnd = scene.lanes.empty() ? scene.layout.lanes.top() : scene.lanes.back().rect.bottom();
    return {{width, std::max(lanesEnd, scene.layout.order.bottom())}, paint};
}

} // namespace minikafka::ui
