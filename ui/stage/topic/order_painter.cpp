// Draws the order in which each group has processed the records. Only a topic with a share group has these rows.
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <ranges>

namespace minikafka::ui {
namespace {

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
