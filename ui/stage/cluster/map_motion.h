// The animations of the cluster map. Each only fills in the frames between two snapshots: a line glides to its new
// leader or member, cells slide, and records that have passed travel along their line.
#pragma once

#include "ui/stage/cluster/map.h"
#include "ui/stage/replicas/replica_rows.h"

namespace minikafka::ui {

class MapMotion {
public:
    /// Call it for each new frame. If `glides` is false, whatever has to move jumps.
    void follow(const MapFrame& frame, const TimeState& time, bool glides, Milliseconds now);
    /// `frame`, with everything where it is at this moment.
    [[nodiscard]] MapFrame applyTo(MapFrame frame, Milliseconds now) const;
    [[nodiscard]] bool isMoving(Milliseconds now) const;

private:
    static constexpr Milliseconds slowGlide{700};

    struct WireMotion {
        Glide leaderX{slowGlide};
        Glide boxY{slowGlide};
        QRectF box;
        std::int64_t records = 0;
        Milliseconds lastSeen{0};
        Milliseconds lastDeparture = -slowGlide;
    };
    struct RowMotion {
        Glide firstOffset;
        ReplicaMotion replicas;
    };
    struct Departure {
        std::string wire;
        QString label;
        Milliseconds time;
    };

    void followWire(const MapWire& wire, bool glides, Milliseconds now);

    /// A line that is gone stays here for a while. In a rebalance, it then glides from the old owner to the new one.
    std::map<std::string, WireMotion> m_wires;
    std::map<TopicPartition, RowMotion> m_rows;
    std::deque<Departure> m_departures;
    Glide m_journey{slowGlide};
    bool m_hasFrame = false;
};

} // namespace minikafka::ui
