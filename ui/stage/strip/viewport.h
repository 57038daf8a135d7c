// Converts between offsets and x coordinates. This is plain arithmetic, so it can be tested without a window.
#pragma once

#include "core/kafka/record/record.h"

#include <algorithm>
#include <cmath>

namespace minikafka::ui {

/// Never overflows, even for a huge value from a file that was edited by hand.
[[nodiscard]] inline Offset floorToOffset(double value)
{
    constexpr double largest = 4.7e18;
    return static_cast<Offset>(std::floor(std::clamp(value, -largest, largest)));
}

/// Which offsets lie in the plot, which is the area from plotLeft to plotRight.
struct Viewport {
    double first = 0; ///< The offset at plotLeft. It has a fraction while the strip scrolls.
    double cellWidth = 1;
    double plotLeft = 0;
    double plotRight = 0;

    /// The left edge of the cell at `offset`, which may have a fraction. A flag stands on this boundary.
    [[nodiscard]] double xOf(auto offset) const
    {
        return plotLeft + ((static_cast<double>(offset) - first) * cellWidth);
    }
    /// The same, but an offset that is out of view gives the nearer edge of the plot.
    [[nodiscard]] double xInPlot(auto offset) const { return std::max(std::min(xOf(offset), plotRight), plotLeft); }
    [[nodiscard]] double offsetAt(double x) const { return first + ((x - plotLeft) / cellWidth); }
    /// The offset of the cell that contains `x`.
    [[nodiscard]] Offset cellAt(double x) const { return floorToOffset(offsetAt(x)); }
    /// How many offsets fit in the plot.
    [[nodiscard]] double span() const { return (plotRight - plotLeft) / cellWidth; }
    /// Snaps `x` to a boundary from `lowest` to `highest`.
    [[nodiscard]] Offset nearestBoundary(double x, Offset lowest, Offset highest) const
    {
        return std::clamp(floorToOffset(offsetAt(x) + 0.5), lowest, highest);
    }
    /// How many offsets share a band: 1 while cells are wide enough to see, then a power of two.
    [[nodiscard]] std::int64_t bandSize() const
    {
        constexpr double narrowestBand = 6;
        std::int64_t size = 1;
        while (static_cast<double>(size) * cellWidth < narrowestBand && size < (std::int64_t(1) << 58))
            size *= 2;
        return size;
    }
};

/// On which side of its pole a flag's banner is drawn.
enum class Side { Left, Right };

/// The left edge of a banner. It is on the `preferred` side, unless it would then leave `lowest`…`highest`.
[[nodiscard]] inline double bannerLeft(double poleX, double width, Side preferred, double lowest, double highest)
{
    const bool fitsLeft = poleX - width >= lowest;
    const bool fitsRight = poleX + width <= highest;
    const bool fliesLeft = preferred == Side::Left ? fitsLeft || !fitsRight : !fitsRight && fitsLeft;
    return fliesLeft ? poleX - width : poleX;
}

/// The smallest of 1, 2, 5, 10, 20… that is at least `least`.
[[nodiscard]] inline std::int64_t roundStep(double least)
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

} // namespace minikafka::ui
