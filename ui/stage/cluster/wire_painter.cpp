// Draws the lines of the map, the records that travel along them, and the record that is being followed.
#include "ui/kit/text.h"
#include "ui/stage/cluster/map.h"

namespace minikafka::ui {
namespace {

/// Each tenfold rate adds the same width, so 2 and 20,000 records a second both look right.
double widthOf(const MapWire& wire, double unit)
{
    return std::min(1 + (1.1 * std::log10(1 + (3 * wire.perSecond))), 5.5) * unit;
}

void paintWire(const Canvas& canvas, const MapFrame& frame, const MapWire& line, const QPen& pen, bool hasCurve)
{
    const QRectF& row = frame.rows[line.row].rect;
    const QPointF turn(line.leaderX, line.laneY);
    const QPointF edge(line.isWrite ? frame.brokerArea.left() : frame.brokerArea.right(), line.laneY);
    if (hasCurve)
        canvas.painter.strokePath(wire({line.isWrite ? line.box.right() : line.box.left(), line.boxY}, edge), pen);
    const QPointF end(line.leaderX, line.isWrite ? row.top() : row.bottom());
    if (!line.hasLeader) {
        const QPen cross(pen.color(), 2 * frame.unit, Qt::SolidLine, Qt::RoundCap);
        for (const QPointF arm : {QPointF(4, 4) * frame.unit, QPointF(4, -4) * frame.unit})
            canvas.drawLine({edge - arm, edge + arm}, cross);
    } else if (pen.style() != Qt::SolidLine) {
        canvas.drawLine({edge, turn, end}, pen);
    } else { // A straight part on whole pixels is sharp, and much quicker to draw.
        const int width = std::max(qRound(pen.widthF()), 1);
        const QPoint corner = (turn - QPointF(width, width) / 2).toPoint();
        const QRect dot(corner, QSize(width, width));
        canvas.painter.fillRect(
            dot.united(dot.translated(qRound(edge.x()) - corner.x() - (line.isWrite ? 0 : width - 1), 0)), pen.color());
        canvas.painter.fillRect(dot.united(dot.translated(0, qRound(end.y()) - corner.y())), pen.color());
    }
}

QPen penOf(const MapWire& line, const MapFrame& frame, const Colours& colours)
{
    const double unit = frame.unit;
    if (!line.hasLeader || line.isBroken)
        return {colours.danger, 1.4 * unit, Qt::DotLine, Qt::FlatCap};
    // While a record is followed, its own lines stand out.
    const bool isFaint = frame.options.journey ? !line.isFollowed : line.isWrite && line.perSecond == 0;
    const QColor colour
        = isFaint ? mixed(colours.card, line.isWrite ? colours.muted : line.colour, frame.options.journey ? 0.35 : 0.6)
                  : line.colour;
    constexpr std::size_t manyWires = 30; // Among so many, the idle ones must take little room.
    const bool isThin = line.perSecond == 0 && frame.wires.size() > manyWires;
    const double width = std::round(std::max(isThin ? 1 : widthOf(line, unit), line.isFollowed ? 2.6 * unit : 0));
    return {colour, width, Qt::SolidLine, Qt::FlatCap};
}

/// The leader's answer to a follower's fetch, on its way under their tiles.
void paintReplication(const Canvas& canvas, const MapFrame& frame, const MapTile& follower)
{
    if (!follower.replica || follower.replica->info.phase != FetchPhase::Receiving)
        return;
    const MapRow& row = frame.rows[follower.row];
    const auto id = follower.topic->partitions.at(static_cast<std::size_t>(row.where.partition)).leader;
    const MapTile* leader = id ? frame.tileOf(follower.row, id) : nullptr;
    if (!leader)
        return;
    const QPointF at(std::lerp(leader->rect.center().x(), follower.rect.center().x(), follower.fetched), row.readY);
    canvas.drawCircle(at, 4 * frame.unit, QPen(canvas.colours.card, frame.unit), canvas.colours.good);
}

void paintChip(const Canvas& canvas, const MapFrame& frame, const QRectF& chip, const QString& label,
               const QColor& fill)
{
    const double margin = 4 * frame.unit;
    canvas.drawBox(chip, chip.height() / 2, Qt::NoPen, fill);
    canvas.drawText(chip.adjusted(margin, 0, -margin, 0), label, frame.boldFont(10.5), canvas.colours.card,
                    Qt::AlignHCenter, Qt::ElideLeft);
}

std::optional<std::size_t> followedWire(const MapFrame& frame, bool isWrite)
{
    const auto found
        = std::ranges::find_if(frame.wires, [&](const MapWire& it) { return it.isFollowed && it.isWrite == isWrite; });
    return found == frame.wires.end() ? std::nullopt
                                      : std::optional(static_cast<std::size_t>(found - frame.wires.begin()));
}

/// What the current stop is about.
std::vector<QRectF> placesOfStop(const MapFrame& frame, const Journey& journey, std::size_t row)
{
    const JourneyStop stop = journey.current;
    const bool isOfProducer = stop == JourneyStop::Key || stop == JourneyStop::Acknowledgement;
    if (const auto line = followedWire(frame, isOfProducer); line && (isOfProducer || stop == JourneyStop::Consumer))
        return {frame.wires[*line].box};
    std::vector<QRectF> places;
    for (const MapGroupBox& box : frame.groups) {
        const auto isReader = [&](const MapGroup* it) {
            return journey.consumer ? it->name == journey.consumer->group
                                    : std::ranges::count(it->topics, journey.where.topic) > 0;
        };
        if (stop >= JourneyStop::Consumer && std::ranges::any_of(box.groups, isReader))
            places.push_back(box.rect);
    }
    for (const MapTile& tile : frame.tiles) {
        const bool leads = tile.leads + tile.plain > 0;
        if (tile.row == row
            && (stop == JourneyStop::Partition
                || (stop == JourneyStop::Followers
                        ? tile.follows > 0
                        : leads && (stop == JourneyStop::Leader || stop == JourneyStop::Watermark))))
            places.push_back(tile.rect);
    }
    return places;
}

/// The record goes to the leader, its acknowledgement comes back, and then the record goes on to the consumer.
void paintFollowed(const Canvas& canvas, const MapFrame& frame, const Journey& journey)
{
    constexpr auto acknowledgement = static_cast<double>(JourneyStop::Acknowledgement);
    const bool isWrite = frame.journeyAt <= acknowledgement;
    const auto index = followedWire(frame, isWrite);
    if (!index || journey.isLost)
        return;
    const MapWire& line = frame.wires[*index];
    const double curve = std::min(wire({line.box.right(), line.boxY}, {frame.brokerArea.left(), line.laneY}).length()
                                      / frame.pathOf(line).length(),
                                  1.0);
    const std::array<double, 9> shares{0, curve, 1, 1, 1, 0, 1, 1, 1};
    const auto stop = static_cast<std::size_t>(frame.journeyAt);
    const double travelled
        = std::lerp(shares.at(stop), shares.at(stop + 1), frame.journeyAt - std::floor(frame.journeyAt));
    const bool isAnswer = isWrite && frame.journeyAt > acknowledgement - 1;
    const QString label = isAnswer ? "offset " + number(journey.offset) : oneLine(journey.label);
    // At a client's box the chip moves to an edge, where it hides no words.
    const double nearness = std::max(1 - (6 * (isWrite ? travelled : 1 - travelled)), 0.0);
    QRectF chip = frame.chipOf({*index, travelled, label});
    const double toEdge = (line.box.height() / 2) + (3 * frame.unit);
    chip.translate(nearness * (isWrite ? QPointF(0, -toEdge) : QPointF(line.box.width() - chip.width(), toEdge)));
    paintChip(canvas, frame, chip, label, isAnswer ? canvas.colours.good : line.colour);
}

} // namespace

void paintWires(const Canvas& canvas, const MapFrame& frame)
{
    std::vector<const MapWire*> lines;
    lines.reserve(frame.wires.size());
    for (const MapWire& line : frame.wires)
        lines.push_back(&line);
    std::ranges::stable_sort(lines, {}, [](const MapWire* it) { return std::pair(it->isFollowed, it->perSecond); });
    // Where lines share their way, a busy one lies on top. A curve that a later line would hide is left out.
    const auto curveOf = [](const MapWire* it) { return std::tuple(it->isWrite, it->boxY, it->laneY); };
    std::map<std::tuple<bool, double, double>, const MapWire*> onTop;
    for (const MapWire* line : lines)
        onTop[curveOf(line)] = line;
    for (const MapWire* line : lines)
        paintWire(canvas, frame, *line, penOf(*line, frame, canvas.colours), onTop[curveOf(line)] == line);
}

void paintTravellers(const Canvas& canvas, const MapFrame& frame)
{
    for (const MapTile& tile : frame.tiles)
        paintReplication(canvas, frame, tile);
    // A record comes out from under the producers, and goes in under the groups.
    canvas.painter.save();
    canvas.painter.setClipRect(
        QRectF(frame.producerArea.topRight(), frame.groupArea.bottomLeft()).adjusted(0, 0, 0, 2));
    for (const MapTraveller& traveller : frame.travellers) {
        const MapWire& line = frame.wires.at(traveller.wire);
        canvas.painter.setOpacity(std::min(8 * (line.isWrite ? traveller.travelled : 1 - traveller.travelled), 1.0));
        paintChip(canvas, frame, frame.chipOf(traveller), traveller.label, line.colour);
    }
    canvas.painter.restore();
}

void paintJourney(const Canvas& canvas, const MapFrame& frame)
{
    const auto& journey = frame.options.journey;
    const auto row = journey ? frame.rowOf(journey->where) : std::nullopt;
    if (!journey || !row)
        return;
    const double gap = 1.5 * frame.unit;
    const QPen ring(canvas.colours.pointer, 3 * frame.unit,
                    journey->at(journey->current).hasHappened ? Qt::SolidLine : Qt::DotLine);
    for (const QRectF& place : placesOfStop(frame, *journey, *row))
        canvas.drawBox(place.adjusted(-gap, -gap, gap, gap)
                           .intersected(QRectF({}, frame.options.size).adjusted(gap, gap, -gap, -gap)),
                       8 * frame.unit, ring);
    paintFollowed(canvas, frame, *journey);
}

} // namespace minikafka::ui
