#include "ui/stage/cluster/map_motion.h"

namespace minikafka::ui {

constexpr Milliseconds travelTime{800};

void MapMotion::follow(const MapFrame& frame, const TimeState& time, bool glides, Milliseconds now)
{
    constexpr Milliseconds memory{60'000};
    glides = std::exchange(m_hasFrame, true) && glides;
    std::erase_if(m_wires, [&](const auto& it) { return now - it.second.lastSeen > memory; });
    std::erase_if(m_departures, [&](const Departure& it) { return now - it.time >= travelTime; });
    for (const MapWire& wire : frame.wires)
        followWire(wire, glides, now);

    auto before = std::exchange(m_rows, {});
    for (const MapRow& row : frame.rows) {
        const bool isKnown = m_rows.insert(before.extract(row.where)).inserted;
        RowMotion& motion = m_rows[row.where];
        constexpr double furthestSlide = 3;
        motion.firstOffset.moveTo(row.firstOffset, now, isKnown && glides ? furthestSlide : 0);
        if (const auto replicas = frame.map->replicas.find(row.where); replicas != frame.map->replicas.end())
            motion.replicas.follow(replicas->second, time, now);
    }

    // A record that waits for a stop stays where it is.
    const auto& journey = frame.options.journey;
    m_journey.moveTo(journey ? std::max(journey->stopsPassed() - 1, 0) : 0, now, glides ? 1 : 0);
}

void MapMotion::followWire(const MapWire& wire, bool glides, Milliseconds now)
{
    // The eye can follow only a few records. With more, the weight of the lines says enough.
    constexpr std::size_t mostTravellers = 16;
    constexpr Milliseconds shortestGap{330};
    constexpr double fastestShown = 30;
    const auto [entry, isNew] = m_wires.try_emplace(wire.id);
    WireMotion& motion = entry->second;
    const double furthest = glides && !isNew ? HUGE_VAL : 0;
    motion.leaderX.moveTo(wire.leaderX, now, furthest);
    motion.boxY.moveTo(wire.boxY, now, furthest);
    motion.lastSeen = now;

    const bool hasNewOwner = std::exchange(motion.box, wire.box) != wire.box && !isNew;
    const bool hasPassed = std::exchange(motion.records, wire.records) < wire.records && !hasNewOwner;
    if (hasPassed && glides && wire.hasLeader && wire.perSecond <= fastestShown && m_departures.size() < mostTravellers
        && now - motion.lastDeparture >= shortestGap) {
        motion.lastDeparture = now;
        m_departures.push_back({wire.id, wire.label, now});
    }
}

MapFrame MapMotion::applyTo(MapFrame frame, Milliseconds now) const
{
    for (std::size_t index = 0; index < frame.wires.size(); ++index) {
        MapWire& wire = frame.wires[index];
        if (const auto motion = m_wires.find(wire.id); motion != m_wires.end()) {
            wire.leaderX = motion->second.leaderX.at(now);
            wire.boxY = motion->second.boxY.at(now);
        }
        for (const Departure& it : m_departures) {
            if (const double share = progressOf(now - it.time, travelTime);
                share < 1 && it.wire == wire.id && !frame.options.journey)
                frame.travellers.push_back({index, share * share * (3 - (2 * share)), it.label});
        }
    }
    for (MapTile& tile : frame.tiles) {
        MapRow& row = frame.rows[tile.row];
        if (const auto motion = m_rows.find(row.where); motion != m_rows.end() && tile.replica) {
            row.firstOffset = motion->second.firstOffset.at(now);
            tile.fetched = motion->second.replicas.frameOf(tile.replica->info.broker.id, now).travelled;
        }
    }
    frame.journeyAt = m_journey.at(now);
    return frame;
}

bool MapMotion::isMoving(Milliseconds now) const
{
    const auto wireMoves
        = [&](const auto& it) { return it.second.leaderX.isMoving(now) || it.second.boxY.isMoving(now); };
    const auto rowMoves
        = [&](const auto& it) { return it.second.firstOffset.isMoving(now) || it.second.replicas.isMoving(now); };
    return (!m_departures.empty() && now - m_departures.back().time < travelTime) || m_journey.isMoving(now)
           || std::ranges::any_of(m_wires, wireMoves) || std::ranges::any_of(m_rows, rowMoves);
}

} // namespace minikafka::ui
