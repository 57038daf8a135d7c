#include "ui/stage/topic/geometry.h"

#include "ui/stage/replicas/replica_rows.h"

namespace minikafka::ui {
namespace {

/// The room beside the log for a lag that is as long as the high watermark.
double lagWidthFor(Offset highWatermark)
{
    return std::max(68.0, 42 + (8.6 * static_cast<double>(withCommas(highWatermark).size())));
}

constexpr double queueLaneHeight = 68;

/// The height that a log with segments and this many lanes needs, at a unit of 1.
double heightFor(int lanes)
{
    return 159 + (48.0 * lanes);
}

StageLayout layoutWithReplicas(QSizeF size, StageLayout::Contents contents)
{
    const int lanes = std::clamp(contents.laneCount, 0, 2);
    const double laneHeight = contents.hasQueues ? queueLaneHeight : 48;
    const double wanted
        = 50 + (laneHeight * std::min(lanes, 1)) + (contents.replicaCount * (contents.isPresented ? 47 : 56));
    const double unit = std::clamp(std::min(size.width() / (contents.isPresented ? 700 : 820), size.height() / wanted),
                                   1.0, contents.isPresented ? 6.0 : 1.6);
    StageLayout layout;
    layout.unit = unit;
    layout.replicaCount = contents.replicaCount;
    layout.hasQueues = contents.hasQueues;
    layout.plotLeft = std::round(190 * unit);
    layout.laneHeight = std::round(laneHeight * unit);
    const double remarks = 112 + (12.0 * static_cast<double>(withCommas(contents.highWatermark).size()));
    layout.plotRight = std::max(size.width() - std::round(std::max(remarks, 142.0) * unit), layout.plotLeft + 60);

    const double width = size.width() - layout.plotLeft;
    const double overviewTop = size.height() - std::round(16 * unit) - 1;
    layout.overview = {layout.plotLeft, overviewTop, layout.plotRight - layout.plotLeft, std::round(16 * unit)};
    layout.labels = {layout.plotLeft, 0, width, std::round(20 * unit)};
    const double top = layout.labels.bottom() + 3;
    const auto pitchWith = [&](int laneCount) {
        return std::floor((overviewTop - top - (3 * unit) - (laneCount * layout.laneHeight)) / contents.replicaCount);
    };
    const double pitch = std::clamp(pitchWith(pitchWith(lanes) >= 56 * unit ? lanes : std::min(lanes, 1)), 22.0,
                                    std::round(70 * unit));
    layout.strip = {layout.plotLeft, top, width, (pitch * contents.replicaCount) - (replicaRowGap * unit)};
    const double lanesTop = layout.strip.bottom() + std::round(5 * unit);
    layout.lanes = {0, lanesTop, size.width(), std::max(overviewTop - 3 - lanesTop, 0.0)};
    return layout;
}

/// A share group needs a taller lane, and room for its workers. So the cells are lower, and the batches are left out.
StageLayout layoutWithQueues(QSizeF size, StageLayout::Contents contents)
{
    constexpr double workersHeight = 72;
    const int lanes = std::clamp(contents.laneCount, 1, 2);
    const double forLog = 104 + (contents.hasSegments ? 18 : 0); // With its labels and the overview.
    const double orderHeight = (orderRowHeight * lanes) + 4;
    const double wanted = forLog + (queueLaneHeight * lanes) + workersHeight + orderHeight;
    StageLayout layout;
    const double unit = layout.unit
        = std::clamp(std::min(size.width() / (contents.isPresented ? 700 : 820), size.height() / wanted), 1.0,
                     contents.isPresented ? 6.0 : 1.6);
    layout.hasQueues = true;
    layout.plotLeft = std::round(140 * unit);
    layout.laneHeight = std::round(queueLaneHeight * unit);

    // First come two lanes, then the workers, then the order, then taller cells, and then more lanes.
    double spare = size.height() - (forLog * unit);
    const auto take = [&](double least, double most) {
        const double height = spare + 2 >= least * unit ? std::floor(std::min(most * unit, spare + 2)) : 0;
        spare -= height;
        return height;
    };
    int shown = std::clamp(static_cast<int>((spare + 2) / layout.laneHeight), 1, lanes);
    spare -= shown * layout.laneHeight;
    double forWorkers = take(44, workersHeight);
    const double forOrder = take(orderHeight, orderHeight);
    while (shown < contents.laneCount && take(queueLaneHeight, queueLaneHeight + 0.5) > 0)
        ++shown;
    const double taller = take(1, 14);
    forWorkers += forWorkers > 0 ? take(1, 40) : 0; // Longer wires are easier to follow.

    const double width = size.width() - layout.plotLeft;
    layout.plotRight = std::max(size.width() - std::round(lagWidthFor(contents.highWatermark) * unit)
                                    - (contents.laneCount > shown ? 12 : 0),
                                layout.plotLeft + 60);
    layout.labels = {layout.plotLeft, 0, width, std::round(20 * unit)};
    layout.segments
        = {layout.plotLeft, layout.labels.bottom(), width, contents.hasSegments ? std::round(18 * unit) : 0};
    layout.batches = {layout.plotLeft, layout.segments.bottom(), width, 0};
    layout.strip = {layout.plotLeft, layout.batches.bottom() + 3, width, std::round(54 * unit) + taller};
    layout.lanes = {0, layout.strip.bottom() + std::round(6 * unit), size.width(), shown * layout.laneHeight};
    layout.workers = {layout.plotLeft, layout.lanes.bottom(), width - 2, forWorkers};
    layout.order = {layout.plotLeft, layout.workers.bottom() + std::clamp(spare / 2, 0.0, 24 * unit),
                    layout.plotRight - layout.plotLeft, forOrder};
    layout.overview = {layout.plotLeft, size.height() - std::round(16 * unit) - 1, layout.plotRight - layout.plotLeft,
                       std::round(16 * unit)};
    return layout;
}

} // namespace

StageLayout StageLayout::of(QSizeF size, Contents contents)
{
    if (contents.replicaCount > 0)
        return layoutWithReplicas(size, contents);
    if (contents.hasQueues)
        return layoutWithQueues(size, contents);
    StageLayout layout;
    double wanted = contents.hasSegments ? 333 : 300;
    if (contents.isPresented)
        wanted = contents.hasSegments ? std::min(heightFor(std::max(contents.laneCount, 1)) + 20, 301.0) : 268;
    const double unit = std::clamp(std::min(size.width() / (contents.isPresented ? 640 : 820), size.height() / wanted),
                                   1.0, contents.isPresented ? 6.0 : 1.6);
    layout.unit = unit;
    layout.plotLeft = std::round(std::clamp(contents.nameWidth + 14, 88.0, 140.0) * unit);
    layout.laneHeight = std::round(48 * unit);

    const double width = size.width() - layout.plotLeft;
    const double overviewHeight = std::round(16 * unit);
    layout.labels = {layout.plotLeft, 0, width, std::round(20 * unit)};
    // In a low view the cells shrink, and then the batches are left out, so that one or two lanes still fit.
    const int lanes = std::min(contents.laneCount, size.height() >= heightFor(2) - 16 ? 2 : 1);
    const double lacking = contents.hasSegments ? std::max(heightFor(lanes) - size.height(), 0.0) : 0;
    const bool showsBatches = contents.hasSegments && lacking <= 16;
    layout.segments
        = {layout.plotLeft, layout.labels.bottom(), width, contents.hasSegments ? std::round(18 * unit) : 0};
    layout.batches = {layout.plotLeft, layout.segments.bottom(), width, showsBatches ? std::round(15 * unit) : 0};
    layout.strip = {layout.plotLeft, layout.batches.bottom() + 3, width,
                    std::round(70 * unit) - std::clamp(showsBatches ? lacking : lacking - 15, 0.0, 16.0)};
    const double overviewTop = size.height() - overviewHeight - 1;
    const double lanesTop
        = layout.strip.bottom()
          + std::round((contents.hasArrows && size.height() >= (heightFor(lanes) + 12) * unit ? 23 : 11) * unit);
    layout.lanes = {0, lanesTop, size.width(), std::max(overviewTop - 5 - lanesTop, 0.0)};

    const double scrollBarWidth = contents.laneCount > layout.laneCapacity() ? 12 : 0;
    layout.plotRight = size.width() - std::round(lagWidthFor(contents.highWatermark) * unit) - scrollBarWidth;
    layout.plotRight = std::max(layout.plotRight, layout.plotLeft + 60);
    layout.overview = {layout.plotLeft, overviewTop, layout.plotRight - layout.plotLeft, overviewHeight};
    return layout;
}

} // namespace minikafka::ui
