// How far each follower's message has travelled, and how far its cut tail has fallen. The engine says when a trip
// begins and how long it takes; this only fills in the frames between.
#pragma once

#include "ui/stage/topic/motion.h"

namespace minikafka::ui {

class CopyMotion {
public:
    struct Frame {
        double travelled = 1;
        double fallen = 1;
    };

    void follow(std::span<const ReplicaSnapshot> copies, const TimeState& time, Milliseconds now);
    [[nodiscard]] Frame frameOf(int broker, Milliseconds now) const;
    [[nodiscard]] bool isMoving(Milliseconds now) const;

private:
    struct Course {
        double from = 1;
        double to = 1;
        Milliseconds started{0};
        Milliseconds duration{0};

        [[nodiscard]] double at(Milliseconds now) const;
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
