#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

Strip Strip::of(const TopicInfo& info, int partition)
{
    Strip strip;
    strip.where = {info.name, partition};
    strip.log = info.partitions.at(static_cast<std::size_t>(partition));
    strip.topic = &info;
    strip.highWatermarkAt = static_cast<double>(strip.log.highWatermark);
    return strip;
}

void Strip::makeStill()
{
    appended = read = {};
    arrivingOffset.reset();
    hasFocus = false;
    activeFlag.reset();
}

QRectF Strip::areaBetween(double first, double end) const
{
    constexpr double overhang = 400; // A long log would otherwise give coordinates that are too large to draw.
    const auto x = [&](double offset) {
        if (isClipped)
            return std::clamp(viewport.xOf(offset), -overhang, rect.right() + overhang);
        return replica ? viewport.xInPlot(offset) : poleX(offset);
    };
    return {QPointF(x(first), rect.top()), QPointF(x(end), rect.bottom())};
}

const RecordPreview* Strip::recordAt(Offset offset) const
{
    if (!contents)
        return nullptr;
    const auto found = std::ranges::lower_bound(contents->records, offset, {}, &RecordPreview::offset);
    return found != contents->records.end() && found->offset == offset ? &*found : nullptr;
}

StripHit hitTest(std::span<const Strip> strips, QPointF at)
{
    StripHit hit;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        for (const Flag& flag : strips[index].flags) {
            if ((flag.isPin ? flag.banner : flag.banner.adjusted(-4, -2, 4, 2)).contains(at))
                return {flag, index};
        }
        if (!hit.strip && strips[index].rect.contains(at))
            hit = {{}, index, strips[index].viewport.cellAt(at.x())};
    }
    return hit;
}

} // namespace minikafka::ui
