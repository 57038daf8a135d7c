// The middle of the map: a column for each broker, a row for each partition, and a tile where they meet.
#include "ui/kit/text.h"
#include "ui/stage/cluster/map.h"

namespace minikafka::ui {
namespace {

constexpr double lowestRow = 45;
constexpr double highestRow = 74;

/// Returns the height of the columns' heads.
double placeColumns(MapFrame& frame)
{
    const double unit = frame.unit;
    const std::vector<BrokerInfo>& brokers = frame.map->cluster.brokers;
    QRectF area = frame.brokerArea;
    const auto count = std::clamp<std::size_t>(static_cast<std::size_t>(area.width() / (62 * unit)), 1,
                                               std::max<std::size_t>(brokers.size(), 1));
    const double gap = std::round((area.width() / static_cast<double>(count) < 120 * unit ? 5 : 12) * unit);
    const double pitch = std::floor(std::min((area.width() + gap) / static_cast<double>(count), 300 * unit));
    area.setWidth((pitch * static_cast<double>(count)) - gap);
    area.moveLeft(std::round(frame.brokerArea.center().x() - (area.width() / 2)));
    frame.brokerArea = area;

    const bool isNarrow = pitch - gap < 138 * unit; // The buttons then get a line of their own.
    for (std::size_t index = 0; index < std::min(count, brokers.size()); ++index) {
        const auto first = brokers.begin() + static_cast<std::ptrdiff_t>(index);
        const QRectF rect(area.left() + (pitch * static_cast<double>(index)), area.top(), pitch - gap, area.height());
        MapColumn column{rect, {first, index + 1 == count ? brokers.end() : first + 1}};
        const QRectF inside = rect.adjusted((isNarrow ? 5 : 8) * unit, 6 * unit, -(isNarrow ? 5 : 7) * unit, 0);
        column.title = {inside.topLeft(), QSizeF(inside.width(), 20 * unit)};
        column.status = {inside.left(), column.title.bottom() + unit, inside.width(), 18 * unit};
        if (frame.options.hasControls && column.brokers.size() == 1) {
            const double top = isNarrow ? column.status.bottom() + (2 * unit) : inside.top();
            column.more = {inside.right() - (17 * unit), top, 17 * unit, 19 * unit};
            column.stop = {QPointF(isNarrow ? inside.left() : column.more.left() - (43 * unit), top),
                           column.more.bottomLeft() - QPointF(2 * unit, 0)};
        }
        frame.columns.push_back(std::move(column));
    }
    if (frame.options.hasControls && brokers.size() < maxBrokers)
        frame.addBroker = {area.right() + (3 * unit), area.top() + (6 * unit), 17 * unit, 19 * unit};
    return (isNarrow && frame.options.hasControls ? 64 : 44) * unit;
}

/// Adds a row for each of the topic's first partitions. If `count` rows are too few, the last sums up the rest.
void addRowsOf(MapFrame& frame, const TopicInfo& topic, int count)
{
    const int partitions = static_cast<int>(topic.partitions.size());
    const int single = count >= partitions ? partitions : count - 1;
    for (int number = 0; number < single; ++number)
        frame.rows.push_back({{topic.name, number}, toQt(partitionName({topic.name, number}))});
    if (single < partitions)
        frame.rows.push_back({{topic.name, anyPartition},
                              toQt(single == 0 ? topic.name : concat(topic.name, "-", single, "…", partitions - 1))});
}

void chooseRows(MapFrame& frame, int capacity)
{
    const std::vector<TopicOverview>& topics = frame.map->cluster.topics;
    if (frame.map->health.partitions <= capacity) {
        for (const TopicOverview& topic : topics)
            addRowsOf(frame, topic.info, capacity);
        return;
    }
    capacity = std::min(capacity, mostFoldedPlaces);
    // The selected topic gets a row for each partition, as far as half of the room allows. Any other gets one row.
    const TopicOverview* selected = frame.map->cluster.find(frame.options.topic);
    const int others = static_cast<int>(topics.size()) - (selected ? 1 : 0);
    const int forSelected = !selected ? 0
                                      : std::min(static_cast<int>(selected->info.partitions.size()),
                                                 std::max({capacity - others, capacity / 2, 1}));
    const bool allFit = others <= capacity - forSelected;
    int room = allFit ? others : capacity - forSelected - 1;
    int toSkip = frame.options.firstTopic = std::clamp(frame.options.firstTopic, 0, others - room);
    const int leftOut = others - room;
    for (const TopicOverview& topic : topics) {
        if (&topic == selected)
            addRowsOf(frame, topic.info, forSelected);
        else if (toSkip-- <= 0 && room-- > 0)
            addRowsOf(frame, topic.info, 1);
    }
    if (leftOut > 0)
        frame.rows.push_back({{{}, anyPartition}, toQt(counted(leftOut, "more topic"))});
}

void placeRows(MapFrame& frame, const QRectF& area)
{
    const double unit = frame.unit;
    chooseRows(frame, std::max(static_cast<int>(area.height() / (lowestRow * unit)), 2));
    const double pitch = std::floor(
        std::min(area.height() / std::max(static_cast<double>(frame.rows.size()), 1.0), highestRow * unit));
    const double gap = std::round(std::clamp(pitch * 0.25, 11 * unit, 20 * unit));
    for (double top = std::round(area.top() + (gap * 0.7)); MapRow & row : frame.rows) {
        row.rect = {area.left(), top, area.width(), pitch - gap};
        row.writeY = top - std::round(gap * 0.3);
        row.readY = row.rect.bottom() + std::round(gap * 0.25);
        top += pitch;
    }
}

/// Counts each replica in the tile where its row meets its column.
void fillTiles(MapFrame& frame)
{
    std::map<int, std::size_t> columnOf;
    for (std::size_t index = 0; index < frame.columns.size(); ++index) {
        for (const BrokerInfo& broker : frame.columns[index].brokers)
            columnOf[broker.id] = index;
    }
    std::map<std::pair<std::size_t, std::size_t>, MapTile> tiles;
    for (const auto& [topic, groups] : frame.map->cluster.topics) {
        for (const PartitionInfo& log : topic.partitions) {
            const std::size_t row = frame.rowOf({topic.name, log.partition}).value_or(0);
            const auto tileIn = [&, info = &topic](std::size_t column) -> MapTile& {
                MapTile& tile = tiles.try_emplace({row, column}, MapTile{row, column}).first->second;
                tile.topic = frame.rows[row].isSummary() || frame.columns[column].brokers.size() > 1 ? nullptr : info;
                return tile;
            };
            const auto [leader, replicas, inSync] = assignmentOf(log);
            if (replicas.empty())
                ++tileIn(0).plain;
            for (const int broker : replicas) {
                MapTile& tile = tileIn(columnOf[broker]);
                ++(!leader                                  ? tile.offline
                   : leader == broker                       ? tile.leads
                   : std::ranges::count(inSync, broker) > 0 ? tile.follows
                                                            : tile.outOfSync);
                frame.columns[tile.column].leads += leader == broker ? 1 : 0;
            }
        }
    }
    for (const auto& [place, tile] : tiles)
        frame.tiles.push_back(tile);
}

void placeTile(MapFrame& frame, MapTile& tile)
{
    MapRow& row = frame.rows[tile.row];
    const MapColumn& column = frame.columns[tile.column];
    const QRectF span = tile.plain > 0 && tile.topic ? frame.brokerArea : column.rect;
    const double margin = std::round((column.rect.width() < 120 * frame.unit ? 3 : 7) * frame.unit);
    tile.rect = {span.left() + margin, row.rect.top(), span.width() - (2 * margin), row.rect.height()};
    if (!tile.topic)
        return;

    const PartitionInfo& log = tile.topic->partitions.at(static_cast<std::size_t>(row.where.partition));
    Offset furthest = log.logEndOffset;
    if (const auto known = frame.map->replicas.find(row.where); known != frame.map->replicas.end()) {
        for (const ReplicaSnapshot& replica : known->second) {
            furthest = std::max(furthest, replica.info.offsets.end);
            if (tile.plain > 0 || replica.info.broker.id == column.brokers.front().id)
                tile.replica = &replica;
        }
    }
    const double cellWidth
        = std::max(21.0, 7 + (7.4 * static_cast<double>(QString::number(furthest).size()))) * frame.unit;
    row.cellCount = std::max(static_cast<int>((tile.rect.width() - (10 * frame.unit)) / cellWidth), 1);
    Offset first = furthest - row.cellCount;
    if (const auto& journey = frame.options.journey; journey && journey->where == row.where)
        first = std::min(first, journey->offset - (row.cellCount / 2));
    row.firstOffset = static_cast<double>(std::max(first, log.logStartOffset));
}

} // namespace

void placeBrokers(MapFrame& frame)
{
    const double head = placeColumns(frame);
    if (frame.columns.empty())
        return;
    placeRows(frame, frame.brokerArea.adjusted(0, head, 0, -3 * frame.unit));
    fillTiles(frame);
    for (MapTile& tile : frame.tiles)
        placeTile(frame, tile);
}

} // namespace minikafka::ui
