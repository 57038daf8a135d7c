#include "ui/stage/topic/geometry.h"

#include "core/base/text/text.h"

#include <algorithm>
#include <cmath>

namespace minikafka::ui {

namespace {

/// Of a stage with brackets, at a unit of 1.
double heightFor(int lanes)
{
    return 159 + (48.0 * lanes);
}

constexpr double copyGap = 6;

StageLayout layoutOfCopies(QSizeF size, StageLayout::Contents contents)
{
    const int lanes = std::clamp(contents.laneCount, 0, 2);
    const double wanted = 50 + (48.0 * std::min(lanes, 1)) + (contents.copies * (contents.isPresented ? 47 : 56));
    const double unit = std::clamp(std::min(size.width() / (contents.isPresented ? 700 : 820), size.height() / wanted),
                                   1.0, contents.isPresented ? 6.0 : 1.6);
    StageLayout layout;
    layout.unit = unit;
    layout.copies = contents.copies;
    layout.plotLeft = std::round(190 * unit);
    layout.laneHeight = std::round(48 * unit);
    const double remarks = 112 + (12.0 * static_cast<double>(withCommas(contents.highWatermark).size()));
    layout.plotRight = std::max(size.width() - std::round(std::max(remarks, 142.0) * unit), layout.plotLeft + 60);

    const double width = size.width() - layout.plotLeft;
    const double overviewTop = size.height() - std::round(16 * unit) - 1;
    layout.overview = {layout.plotLeft, overviewTop, layout.plotRight - layout.plotLeft, std::round(16 * unit)};
    layout.labels = {layout.plotLeft, 0, width, std::round(20 * unit)};
    const double top = layout.labels.bottom() + 3;
    const auto pitchWith = [&](int laneCount) {
        return std::floor((overviewTop - top - (3 * unit) - (laneCount * layout.laneHeight)) / contents.copies);
    };
    const double pitch = std::clamp(pitchWith(pitchWith(lanes) >= 56 * unit ? lanes : std::min(lanes, 1)), 22.0,
                                    std::round(70 * unit));
    layout.strip = {layout.plotLeft, top, width, (pitch * contents.copies) - (copyGap * unit)};
    const double lanesTop = layout.strip.bottom() + std::round(5 * unit);
    layout.lanes = {0, lanesTop, size.width(), std::max(overviewTop - 3 - lanesTop, 0.0)};
    return layout;
}

} // namespace

StageLayout StageLayout::of(QSizeF size, Contents contents)
{
    if (contents.copies > 0)
        return layoutOfCopies(size, contents);
    StageLayout layout;
    const double unit
        = contents.isPresented
              ? std::clamp(std::min(size.width() / 640,
                                    size.height()
                                        / (contents.hasSegments
                                               ? std::min(heightFor(std::max(contents.laneCount, 1)) + 20, 301.0)
                                               : 268)),
                           1.0, 6.0)
              : std::clamp(std::min(size.width() / 820, size.height() / (contents.hasSegments ? 333 : 300)), 1.0, 1.6);
    const double lagWidth = 42 + (8.6 * static_cast<double>(withCommas(contents.highWatermark).size()));
    layout.unit = unit;
    layout.plotLeft = std::round(std::clamp(contents.nameWidth + 14, 88.0, 140.0) * unit);
    layout.laneHeight = std::round(48 * unit);

    const double width = size.width() - layout.plotLeft;
    const double overviewHeight = std::round(16 * unit);
    layout.labels = {layout.plotLeft, 0, width, std::round(20 * unit)};
    // On a low stage the cells shrink, and then the batches go, so that a lane or two are still left.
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
    layout.plotRight = size.width() - std::round(std::max(68.0, lagWidth) * unit) - scrollBarWidth;
    layout.plotRight = std::max(layout.plotRight, layout.plotLeft + 60);
    layout.overview = {layout.plotLeft, overviewTop, layout.plotRight - layout.plotLeft, overviewHeight};
    return layout;
}

int StageLayout::laneCapacity() const
{
    return std::max(static_cast<int>(lanes.height() / laneHeight), 1);
}

QRectF StageLayout::laneRect(int row) const
{
    return {lanes.left(), lanes.top() + (row * laneHeight), lanes.width(), laneHeight};
}

QRectF StageLayout::copyRect(int row) const
{
    const double pitch = (strip.height() + (copyGap * unit)) / copies;
    return {strip.left(), strip.top() + (row * pitch), strip.width(), pitch - (copyGap * unit)};
}

CardLayout StageLayout::cardOf(int row) const
{
    const QRectF copy = copyRect(row);
    CardLayout card;
    card.frame = {unit, copy.top(), plotLeft - (9 * unit), copy.height()};
    card.isLow = copy.height() < 39 * unit;
    const double buttons = std::min((card.isLow ? copy.height() - (4 * unit) : copy.height() * 0.47), 24 * unit);
    const double words = card.isLow ? 0 : 15 * unit;
    const double top = copy.center().y() - ((buttons + words) / 2);
    const auto at = [&](double left, double width) { return QRectF(left * unit, top, width * unit, buttons); };
    card.name = at(9, 66);
    if (card.isLow) {
        card.role = at(22, 96);
        card.stop = at(119, 40);
        card.more = at(161, 17);
    } else {
        card.role = {9 * unit, top + buttons, 146 * unit, words};
        card.pause = at(76, 55);
        card.stop = at(134, 43);
        card.more = {155 * unit, top + buttons + (2 * unit), 22 * unit, words - unit};
    }
    return card;
}

double StageLayout::naturalCellWidth() const
{
    const double width = plotRight - plotLeft;
    return width / std::max(std::floor(width / ((copies > 0 ? 54 : 60) * unit)), 1.0);
}

Offset Viewport::nearestBoundary(double x, Offset lowest, Offset highest) const
{
    return std::clamp(floorToOffset(offsetAt(x) + 0.5), lowest, highest);
}

std::int64_t Viewport::bandSize() const
{
    constexpr double narrowestBand = 6;
    std::int64_t size = 1;
    while (static_cast<double>(size) * cellWidth < narrowestBand && size < (std::int64_t(1) << 58))
        size *= 2;
    return size;
}

Offset firstShown(const PartitionInfo& partition)
{
    return partition.logStartOffset - std::min(partition.logStartOffset, expiredShown);
}

double bannerLeft(double poleX, double width, Side preferred, double lowest, double highest)
{
    const bool fitsLeft = poleX - width >= lowest;
    const bool fitsRight = poleX + width <= highest;
    const bool fliesLeft = preferred == Side::Left ? fitsLeft || !fitsRight : !fitsRight && fitsLeft;
    return fliesLeft ? poleX - width : poleX;
}

std::int64_t roundStep(double least)
{
    constexpr std::int64_t largest = 1'000'000'000'000'000'000;
    for (std::int64_t decade = 1; decade < largest; decade *= 10) {
        for (const std::int64_t step : {decade, 2 * decade, 5 * decade}) {
            if (static_cast<double>(step) >= least)
                return step;
        }
    }
    return largest;
}

Offset floorToOffset(double value)
{
    constexpr double largest = 4.7e18;
    return static_cast<Offset>(std::floor(std::clamp(value, -largest, largest)));
}

} // namespace minikafka::ui
