#include "ui/stage/topic/scene.h"

#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"

#include <QFontMetricsF>

namespace minikafka::ui {
namespace {

/// A commit flies above its lane and a position below it, so the two never cover each other.
Flag makeFlag(Flag::Look look, QString label, double offset, const LaneScene& lane, const Scene& scene)
{
    const StageLayout& layout = scene.layout;
    const bool isPosition = look == Flag::Look::Hollow;
    const double x = scene.viewport.xOf(offset);

    Flag flag;
    flag.look = look;
    flag.poleX = std::clamp(x, layout.plotLeft, layout.plotRight);
    flag.isInView = std::abs(flag.poleX - x) < 1;
    if (!flag.isInView)
        label = x < layout.plotLeft ? "← " + label : label + " →";
    flag.label = std::move(label);

    const double width
        = std::ceil(QFontMetricsF(scene.font(12, QFont::DemiBold)).horizontalAdvance(flag.label) + (16 * layout.unit));
    const double height = std::round(20 * layout.unit);
    const Side side = isPosition && flag.isInView ? Side::Right : Side::Left;
    const double middle = lane.rect.center().y();
    flag.banner = {bannerLeft(flag.poleX, width, side, layout.plotLeft - 1, layout.strip.right() - 12),
                   isPosition ? middle + 2 : middle - 2 - height, width, height};
    return flag;
}

} // namespace

QRectF Scene::cellsRect(OffsetRange offsets) const
{
    constexpr double margin = 400;
    const auto x = [&](Offset offset) {
        return std::clamp(viewport.xOf(static_cast<double>(offset)), -margin, layout.strip.right() + margin);
    };
    return {QPointF(x(offsets.first), layout.strip.top()), QPointF(x(offsets.end), layout.strip.bottom())};
}

double Scene::overviewX(double offset) const
{
    const auto length = static_cast<double>(std::max<Offset>(partition.highWatermark - partition.logStartOffset, 1));
    const double share = std::clamp((offset - static_cast<double>(partition.logStartOffset)) / length, 0.0, 1.0);
    return layout.overview.left() + (share * layout.overview.width());
}

double Scene::overviewOffsetAt(double x) const
{
    const double share = (x - layout.overview.left()) / layout.overview.width();
    return static_cast<double>(partition.logStartOffset)
           + (share * static_cast<double>(partition.highWatermark - partition.logStartOffset));
}

void placeFlags(LaneScene& lane, const Scene& scene)
{
    const auto start = static_cast<double>(firstShown(scene.partition));
    const auto end = static_cast<double>(scene.partition.highWatermark);
    const auto label = [&](const char* name, Offset offset) {
        return QString("%1 %2%3").arg(name, number(offset), scene.partition.isInRange(offset) ? "" : " (out of range)");
    };

    // What is further back than the expired offsets that are drawn is pinned to the edge.
    const auto place
        = [&](Offset offset, double at) { return start > 0 && static_cast<double>(offset) < start ? -1e18 : at; };

    lane.committedAt = std::clamp(lane.committedAt, start, end);
    if (!lane.lane.committed)
        lane.committedAt = std::max(lane.committedAt, static_cast<double>(scene.partition.logStartOffset));
    if (const auto committed = lane.lane.committed)
        lane.committed = makeFlag(Flag::Look::Solid, label("committed", *committed),
                                  place(*committed, lane.committedAt), lane, scene);
    else
        lane.committed = makeFlag(Flag::Look::Absent, lane.lane.isCommitLost ? "commit lost" : "no commit",
                                  lane.lane.consumer.settings.reset == OffsetReset::Latest
                                      ? end
                                      : static_cast<double>(scene.partition.logStartOffset),
                                  lane, scene);

    if (const auto position = lane.lane.consumer.position; position && lane.positionAt) {
        lane.positionAt = std::clamp(*lane.positionAt, start, end);
        lane.position = makeFlag(Flag::Look::Hollow, scene.hidesPosition ? "position ?" : label("position", *position),
                                 place(*position, *lane.positionAt), lane, scene);
    }
}

QString behaviourText(const ConsumerSettings& settings)
{
    QStringList parts;
    for (const event::Configured& setting : describeChanges({}, settings))
        parts << toQt(setting.change);
    return parts.join(" · ");
}

QString cellValue(const RecordPreview& record)
{
    if (record.valueKind == ValueKind::Null)
        return "null";
    QString text = oneLine(record.value);
    if (!text.startsWith("{\""))
        return text;
    // A cell has room for about ten characters, and the first name's punctuation would take four of them.
    if (const auto nameEnd = text.indexOf("\":"); nameEnd > 1)
        text = text.mid(2, nameEnd - 2) + ":" + text.mid(nameEnd + 2).trimmed();
    if (text.endsWith('}') && record.valueBytes == std::ssize(record.value))
        text.chop(1);
    return text;
}

} // namespace minikafka::ui
