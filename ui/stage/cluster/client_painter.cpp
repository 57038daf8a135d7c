// Draws the two sides of the map: the producers, and the groups with their consumers.
#include "ui/kit/text.h"
#include "ui/stage/cluster/map_text.h"

namespace minikafka::ui {
namespace {

void paintMenuSign(const Canvas& canvas, const QRectF& place, double unit)
{
    const QPointF centre = place.center();
    if (!place.isEmpty())
        canvas.drawLine({centre + (QPointF(-3.2, -1.5) * unit), centre + (QPointF(0, 1.8) * unit),
                         centre + (QPointF(3.2, -1.5) * unit)},
                        QPen(canvas.colours.muted, 1.4 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintProducerBox(const Canvas& canvas, const MapFrame& frame, const MapBox& box)
{
    const Colours& colours = canvas.colours;
    const double unit = frame.unit;
    canvas.drawPanel(box.rect, 8 * unit, box.isSelected ? colours.link : colours.outline,
                     box.isSelected ? colours.selection : colours.field);
    const int lines = box.rect.height() >= 52 * unit && box.clients.size() == 1 ? 3 : 2;
    const double pitch = std::min((box.rect.height() - (7 * unit)) / lines, 18 * unit);
    QRectF line(box.rect.left() + (4 * unit), box.rect.center().y() - (pitch * lines / 2),
                box.rect.width() - (8 * unit), pitch);
    if (lines == 3) {
        canvas.drawText(line, "producer", frame.font(10.5), colours.muted, Qt::AlignHCenter);
        line.translate(0, pitch);
    }
    const double forSign = lines == 2 ? box.menu.width() * 0.7 : 0;
    canvas.drawText(line.adjusted(forSign, 0, -forSign, 0), nameOf(box, true), frame.boldFont(13.5), colours.text,
                    Qt::AlignHCenter, Qt::ElideMiddle);
    canvas.drawText(line.translated(0, pitch), firstThatFits(detailsOf(box, true), frame.font(11), line.width()),
                    frame.font(11), colours.muted, Qt::AlignHCenter);
    paintMenuSign(canvas, box.menu, unit);
}

void paintConsumerBox(const Canvas& canvas, const MapFrame& frame, const MapBox& box, const QColor& colour)
{
    const Colours& colours = canvas.colours;
    const double unit = frame.unit;
    const MapClient& client = *box.clients.front();
    const bool isSingle = box.clients.size() == 1;
    const bool isTroubled = isSingle && isInTrouble(client);
    const bool isRebalancing = isSingle && client.member && client.member->status == MemberCard::Status::Rebalancing;
    const QColor fill = box.isSelected ? mixed(colours.card, colour, 0.1) : colours.card;
    if (isTroubled || (isSingle && client.flows.empty()))
        canvas.drawBox(box.rect.adjusted(0.5, 0.5, -0.5, -0.5), 6 * unit,
                       QPen(isTroubled ? colours.danger : colour, 1.3 * unit, Qt::DashLine), fill);
    else
        canvas.drawPanel(box.rect, 6 * unit, colour, fill, (box.isSelected ? 2 : 1) * unit);

    const bool hasDetail = box.rect.height() >= 30 * unit;
    const double pitch = hasDetail ? std::min((box.rect.height() - (4 * unit)) / 2, 17 * unit) : box.rect.height();
    const QRectF line(box.rect.left() + (7 * unit), box.rect.center().y() - (hasDetail ? pitch : pitch / 2),
                      box.rect.width() - (12 * unit), pitch);
    const QStringList details = detailsOf(box, false);
    const QColor detailColour = isTroubled ? colours.danger : isRebalancing ? colours.warning : colours.text;
    QRectF name = line.adjusted(0, 0, -box.menu.width() * 0.7, 0);
    if (hasDetail) {
        canvas.drawText(line.translated(0, pitch), firstThatFits(details, frame.font(11), line.width()), frame.font(11),
                        detailColour);
    } else if (isTroubled) {
        canvas.drawText(name, details.back(), frame.boldFont(10), detailColour, Qt::AlignRight);
        name.setRight(name.right() - textWidth(details.back(), frame.boldFont(10)) - (3 * unit));
    }
    canvas.drawText(name, nameOf(box, false), frame.boldFont(hasDetail ? 12.5 : 11), colour, Qt::AlignLeft,
                    Qt::ElideMiddle);
    paintMenuSign(canvas, box.menu, unit);
}

bool isRebalancing(const MapGroupBox& box)
{
    const group::State state = box.groups.front()->state;
    return box.groups.size() == 1 && state != group::State::Stable && state != group::State::Empty;
}

QRectF headerLineOf(const MapGroupBox& box, double unit)
{
    return box.header.adjusted(8 * unit, unit, -(box.add.isEmpty() ? 8 : 23) * unit, 0);
}

/// A folded group has its lag on a second line. Any other has it beside its name.
QRectF namePlaceOf(const MapGroupBox& box, const MapFrame& frame)
{
    const double forLag = textWidth(lagOf(box, frame.options.hidesLag), frame.boldFont(11.5)) + (4 * frame.unit);
    return headerLineOf(box, frame.unit).adjusted(0, 0, box.boxes.empty() ? 0 : -forLag, 0);
}

QString titleOf(const MapGroupBox& box, const MapFrame& frame, bool saysGroup)
{
    const bool isNamed = box.groups.size() == 1 && box.groups.front()->name;
    return (!saysGroup || !isNamed        ? ""
            : box.groups.front()->isQueue ? "share group "
                                          : "group ")
           + nameOf(box, *frame.map);
}

void paintGroupHeader(const Canvas& canvas, const MapFrame& frame, const MapGroupBox& box, bool saysGroup)
{
    const Colours& colours = canvas.colours;
    const double unit = frame.unit;
    const QRectF line = headerLineOf(box, unit);
    const QString lag = lagOf(box, frame.options.hidesLag);
    const QFont lagFont = frame.boldFont(11.5);
    const QRectF below(line.left(), line.bottom() - (5 * unit), box.rect.width() - (16 * unit), 17 * unit);
    canvas.drawText(box.boxes.empty() ? below : line, lag, lagFont, box.colour, Qt::AlignRight);
    if (box.boxes.empty()) {
        const double room = below.width() - textWidth(lag, lagFont) - (4 * unit);
        canvas.drawText(below, firstThatFits({membersOf(box), {}}, frame.font(11), room), frame.font(11),
                        colours.muted);
    }
    canvas.drawText(namePlaceOf(box, frame), titleOf(box, frame, saysGroup), frame.boldFont(13), colours.text,
                    Qt::AlignLeft, Qt::ElideMiddle);
    if (box.add.isEmpty())
        return;
    const QPen pen(colours.muted, 1.4 * unit, Qt::SolidLine, Qt::RoundCap);
    for (const QPointF arm : {QPointF(3.8 * unit, 0), QPointF(0, 3.8 * unit)})
        canvas.drawLine({box.add.center() - arm, box.add.center() + arm}, pen);
}

} // namespace

void paintGroupFrames(const Canvas& canvas, const MapFrame& frame)
{
    for (const MapGroupBox& box : frame.groups) {
        const QColor border = isRebalancing(box) ? canvas.colours.warning
                              : box.isSelected   ? box.colour
                                                 : canvas.colours.outline;
        canvas.drawPanel(box.rect, 9 * frame.unit, border, canvas.colours.card,
                         isRebalancing(box) ? 2 * frame.unit : 1);
    }
}

void paintClients(const Canvas& canvas, const MapFrame& frame)
{
    for (const MapBox& box : frame.producers)
        paintProducerBox(canvas, frame, box);
    const bool saysGroup = std::ranges::all_of(frame.groups, [&](const MapGroupBox& it) {
        return textWidth(titleOf(it, frame, true), frame.boldFont(13)) <= namePlaceOf(it, frame).width();
    });
    for (const MapGroupBox& group : frame.groups) {
        paintGroupHeader(canvas, frame, group, saysGroup);
        for (const MapBox& box : group.boxes)
            paintConsumerBox(canvas, frame, box, group.colour);
    }
    if (frame.producers.empty())
        canvas.drawNote(frame.producerArea, "No producer has been seen.", frame.font(12), Qt::AlignCenter);
    if (frame.groups.empty())
        canvas.drawNote(frame.groupArea, "No group reads yet.", frame.font(12), Qt::AlignCenter);
}

} // namespace minikafka::ui
