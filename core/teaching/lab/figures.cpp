#include "core/teaching/lab/figures.h"

#include <cmath>

namespace minikafka::lab {
namespace {

double rounded(double number, int digits)
{
    if (number <= 0)
        return 0;
    const double place = std::pow(10.0, std::floor(std::log10(number)) + 1 - digits);
    return std::round(number / place) * place;
}

std::string figure(double number, int digits)
{
    number = rounded(number, digits);
    return number >= 100 ? withCommas(std::llround(number)) : decimal(number);
}

std::pair<double, std::string_view> unitFor(double seconds)
{
    const double shown = rounded(seconds, 3) * (1 + 1e-9);
    if (shown >= 1)
        return {1, " s"};
    return shown >= 1e-3 ? std::pair(1e3, " ms") : std::pair(1e6, " µs");
}

} // namespace

std::string secondsText(double seconds)
{
    const auto [factor, unit] = unitFor(seconds);
    return concat(figure(seconds * factor, 3), unit);
}

std::string rangeText(const Spread& seconds)
{
    const auto [factor, unit] = unitFor(seconds.median);
    return concat(figure(seconds.lowest * factor, 3), " to ", figure(seconds.highest * factor, 3), unit);
}

std::string timesText(double ratio)
{
    return figure(ratio, 2) + "×";
}

std::string comparison(double ratio)
{
    if (ratio >= aboutEven)
        return timesText(ratio) + " slower than";
    return ratio > 1 / aboutEven ? "about as quick as" : timesText(1 / ratio) + " quicker than";
}

std::string callsText(const DiskCalls& calls)
{
    std::string text;
    for (const auto& [count, noun] :
         {std::pair(calls.writes, "write"), {calls.reads, "read"}, {calls.syncs, "sync"}, {calls.others, "other"}}) {
        if (count > 0)
            append(text, text.empty() ? "" : ", ", counted(count, noun));
    }
    return text;
}

} // namespace minikafka::lab
