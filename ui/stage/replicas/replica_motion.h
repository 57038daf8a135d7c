// The animations of replication: how far each follower's message has travelled, and how far its truncated records have
// fallen. The engine says when a message starts and how long it takes. This class only fills in the frames between.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/stage/strip/glide.h"

namespace minikafka::ui {

class ReplicaMotion {
public:
    /// Both go from 0 to 1.
    struct Frame {
        double travelled = 1;
        double fallen = 1;
    };

    void follow(std::span<const ReplicaSnapshot> replicas, const TimeState& time, Milliseconds now);
    [[nodiscard]] Frame frameOf(int broker, Milliseconds now) const;
    [[nodiscard]] bool isMoving(Milliseconds now) const;

private:
    /// A move at constant speed.
    struct Course {
        double from = 1;
        double to = 1;
        Milliseconds started{0};
        Milliseconds duration{0};

        [[nodiscard]] double at(Milliseconds now) const
        {
            return std::lerp(from, to, progressOf(now - started, duration));
        }
    };
    struct Follower {
        std::uint64_t trips = 0;
        std::uint64_t cuts = 0;
        int speedPercent = -1; ///< 0 while time is paused.
        Course trip = {};
        Course fall = {};
    };

    std::map<int, Follower> m_followers;
};

} // namespace minikafka::ui
