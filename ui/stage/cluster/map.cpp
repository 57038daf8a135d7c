#include "ui/stage/cluster/map.h"

namespace minikafka::ui {

MapFrame layOutMap(std::shared_ptr<const ClusterMap> map, MapOptions options, const Colours& colours,
                   const GroupColours& colourOf)
{
    MapFrame frame;
    frame.map = std::move(map);
    frame.options = std::move(options);

    // The picture grows with the window, but not so far that a small cluster would have to be folded.
    const double width = frame.options.size.width();
    const double height = frame.options.size.height() - 2;
    const auto brokers = static_cast<double>(std::clamp<std::size_t>(frame.map->cluster.brokers.size(), 3, maxBrokers));
    const auto rows = static_cast<double>(std::clamp<std::int64_t>(frame.map->health.partitions, 4, 8));
    const double fit = std::clamp(std::min(width / (400 + (130 * brokers)), height / (50 + (50 * rows))), 1.0, 4.0);
    const double unit = frame.unit = frame.options.isPresented ? fit : 1 + ((fit - 1) * 0.7);

    const double gutter = std::clamp((width / unit * 0.14) - 78, 20.0, 70.0) * unit;
    const double producers = std::round(std::clamp(width * 0.13, 84 * unit, 140 * unit));
    const double groups = std::round(std::clamp(width * 0.19, 112 * unit, 190 * unit));
    frame.producerArea = {1, 1, producers, height};
    frame.groupArea = {width - groups - 1, 1, groups, height};
    frame.brokerArea
        = {QPointF(std::round(producers + gutter), 1), QPointF(std::round(width - groups - gutter), height + 1)};

    placeBrokers(frame);
    placeProducers(frame);
    placeGroups(frame, colours, colourOf);
    connectWires(frame, colours);
    return frame;
}

std::optional<std::size_t> MapFrame::rowOf(const TopicPartition& where) const
{
    // A topic's single partitions come before its summary, and the summary of the other topics is the last row.
    const auto found = std::ranges::find_if(rows, [&](const MapRow& row) {
        return row.where.topic.empty() || (row.where.topic == where.topic && (row.isSummary() || row.where == where));
    });
    return found == rows.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - rows.begin()));
}

const MapTile* MapFrame::tileOf(std::size_t row, std::optional<int> broker) const
{
    const auto found = std::ranges::find_if(tiles, [&](const MapTile& tile) {
        return tile.row == row
               && (broker ? std::ranges::count(columns[tile.column].brokers, *broker, &BrokerInfo::id) > 0
                          : tile.plain > 0);
    });
    return found == tiles.end() ? nullptr : &*found;
}

Strip MapFrame::stripOf(const MapTile& tile) const
{
    const MapRow& row = rows.at(tile.row);
    Strip strip = Strip::of(*tile.topic, row.where.partition);
    const double height = std::min(std::round(tile.rect.height() * 0.46), 24 * unit);
    strip.rect = {tile.rect.left() + (5 * unit), tile.rect.bottom() - height - std::round(4 * unit),
                  tile.rect.width() - (10 * unit), height};
    strip.viewport = {row.firstOffset, strip.rect.width() / row.cellCount, strip.rect.left(), strip.rect.right()};
    strip.unit = unit;
    strip.showsEpochs = false;
    if (!tile.replica)
        return strip;
    strip.replica = &tile.replica->info;
    strip.contents = &tile.replica->strip;
    if (const auto& journey = options.journey; journey && journey->where == row.where && !journey->isLost
                                               && journey->current >= JourneyStop::Leader
                                               && journey->offset < strip.replica->agreedEnd)
        strip.selectedOffset = journey->offset;
    return strip;
}

MapView MapFrame::wantedView() const
{
    constexpr int spareCells = 3; // They are still needed while they slide out at the left.
    MapView strips;
    for (const MapRow& row : rows) {
        if (row.isSummary())
            continue;
        const bool isPinned = options.journey && options.journey->where == row.where;
        strips.push_back({.topic = row.where.topic,
                          .firstOffset = isPinned ? options.journey->offset - row.cellCount : 0,
                          .span = isPinned ? 2 * row.cellCount : row.cellCount + spareCells,
                          .followsEnd = !isPinned,
                          .partition = row.where.partition});
    }
    return strips;
}

bool isInTrouble(const MapClient& client)
{
    return client.member && client.member->isInTrouble();
}

void paintMap(const Canvas& canvas, const MapFrame& frame)
{
    paintColumns(canvas, frame);
    paintGroupFrames(canvas, frame);
    paintWires(canvas, frame);
    paintTiles(canvas, frame);
    paintTravellers(canvas, frame);
    paintClients(canvas, frame);
    paintJourney(canvas, frame);
}

} // namespace minikafka::ui
