#include "ui/stage/strip/viewport.h"

#include <cmath>

namespace minikafka::ui {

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
