// The lines of the map. Clients talk only to a partition's leader, so each line ends there.
#include "ui/kit/text.h"
#include "ui/stage/cluster/map.h"

namespace minikafka::ui {
namespace {

class Wiring {
public:
    explicit Wiring(MapFrame& frame) : m_frame(frame) {}

    /// Adds the lines of one box. `like` has what they share. Flows that would run along the same line are added up.
    void connect(std::span<const MapClient* const> clients, const MapWire& like, const std::string& owner,
                 double laneShift)
    {
        std::map<std::pair<std::size_t, const MapTile*>, std::size_t> added;
        for (const MapClient* client : clients) {
            for (const Flow& flow : client->flows) {
                const auto row = m_frame.rowOf(flow.where);
                const TopicOverview* topic = m_frame.map->cluster.find(flow.where.topic);
                if (!row || !topic || flow.where.partition >= std::ssize(topic->info.partitions))
                    continue;
                const MapTile* leader
                    = leaderOf(*row, topic->info.partitions[static_cast<std::size_t>(flow.where.partition)]);
                const auto [entry, isNew] = added.try_emplace({*row, leader}, m_frame.wires.size());
                if (isNew)
                    m_frame.wires.push_back(wireTo(*row, leader, like, owner, laneShift));
                MapWire& wire = m_frame.wires[entry->second];
                wire.isBroken = (isNew || wire.isBroken) && isInTrouble(*client);
                wire.isFollowed = wire.isFollowed || carriesFollowed(*client, flow.where, like.isWrite, owner);
                wire.records += flow.records;
                wire.perSecond += flow.perSecond;
                wire.label = isNew ? oneLine(flow.label) : QString(); // No one label is true of several flows.
            }
        }
    }

private:
    [[nodiscard]] const MapTile* leaderOf(std::size_t row, const PartitionInfo& log) const
    {
        const auto [leader, replicas, inSync] = assignmentOf(log);
        return leader || replicas.empty() ? m_frame.tileOf(row, leader) : nullptr;
    }

    [[nodiscard]] MapWire wireTo(std::size_t row, const MapTile* leader, MapWire wire, const std::string& owner,
                                 double laneShift) const
    {
        const MapRow& place = m_frame.rows[row];
        const double inset = 14 * m_frame.unit;
        // A group's line to one partition keeps its id when another member takes it over.
        wire.id = concat(wire.isWrite ? "w" : "r", owner, "\n", place.name.toStdString(),
                         place.isSummary() && leader ? concat("\n", leader->column) : "");
        wire.row = row;
        wire.boxY = wire.box.center().y();
        wire.hasLeader = leader != nullptr;
        wire.laneY = wire.isWrite ? place.writeY : place.readY + laneShift;
        if (wire.isWrite)
            wire.leaderX = leader ? leader->rect.left() + inset : m_frame.brokerArea.left();
        else
            wire.leaderX = leader ? leader->rect.right() - inset - (2 * laneShift) : m_frame.brokerArea.right();
        return wire;
    }

    [[nodiscard]] bool carriesFollowed(const MapClient& client, const TopicPartition& where, bool isWrite,
                                       const std::string& owner) const
    {
        const auto& journey = m_frame.options.journey;
        const auto handler = !journey || journey->where != where ? std::nullopt
                             : isWrite                           ? journey->producer
                                                                 : journey->consumer;
        if (!handler)
            return false;
        if (isWrite)
            return isOutside(handler->origin)
                       ? client.origin == handler->origin && client.name == handler->clientId
                       : client.origin == Origin::Window
                             && (client.service.empty() ? handler->clientId.empty() : client.name == handler->clientId);
        return client.member ? handler->group == owner
                             : client.name == handler->clientId && owner.starts_with(handler->group.value_or(""));
    }

    MapFrame& m_frame;
};

} // namespace

void connectWires(MapFrame& frame, const Colours& colours)
{
    Wiring wiring(frame);
    const auto like = [](bool isWrite, const QRectF& box, const QColor& colour) {
        return MapWire{.id = {}, .isWrite = isWrite, .box = box, .colour = colour};
    };
    for (const MapBox& box : frame.producers) {
        const MapClient& first = *box.clients.front();
        wiring.connect(box.clients, like(true, box.rect, colours.link),
                       box.clients.size() > 1 ? "" : concat(static_cast<int>(first.origin), first.name), 0);
    }
    for (int lane = 0; const MapGroupBox& group : frame.groups) {
        const double laneShift
            = std::round((lane++ % 2) * 3 * frame.unit); // So that two groups' lines lie side by side.
        const std::string name = group.groups.size() > 1 ? "" : group.groups.front()->name.value_or("");
        for (const MapBox& box : group.boxes) {
            const MapClient& first = *box.clients.front();
            wiring.connect(box.clients, like(false, box.rect, group.colour),
                           first.member ? name : name + "\n" + first.name, laneShift);
        }
        std::vector<const MapClient*> folded;
        for (const MapGroup* each : group.boxes.empty() ? group.groups : std::vector<const MapGroup*>()) {
            for (const MapClient& client : each->consumers)
                folded.push_back(&client);
        }
        wiring.connect(folded, like(false, group.rect, group.colour), name, laneShift);
    }
    // Two members can have a line to the same row: if it is a summary, or if one has not learnt that it is out.
    std::map<std::string, int> seen;
    for (MapWire& wire : frame.wires) {
        if (const int before = seen[wire.id]++; before > 0)
            append(wire.id, "\n", before);
    }
}

QPainterPath MapFrame::pathOf(const MapWire& line) const
{
    if (line.isWrite) {
        QPainterPath path = wire({line.box.right(), line.boxY}, {brokerArea.left(), line.laneY});
        path.lineTo(line.leaderX, line.laneY);
        return path;
    }
    QPainterPath path({line.leaderX, line.laneY});
    path.connectPath(wire({brokerArea.right(), line.laneY}, {line.box.left(), line.boxY}));
    return path;
}

/// The chip lies beside its point, on the side that is away from the brokers. So on a curve it covers no cell.
QRectF MapFrame::chipOf(const MapTraveller& traveller) const
{
    const MapWire& line = wires.at(traveller.wire);
    const QPainterPath path = pathOf(line);
    const QPointF at = path.pointAtPercent(std::clamp(traveller.travelled, 0.0, 1.0));
    const double height = std::round((traveller.label.isEmpty() ? 8 : 14) * unit);
    const double width = traveller.label.isEmpty()
                             ? height
                             : std::min(textWidth(traveller.label, boldFont(10.5)), 64 * unit) + (11 * unit);
    return {line.isWrite ? at.x() - width : at.x(), at.y() - (height / 2), width, height};
}

} // namespace minikafka::ui
