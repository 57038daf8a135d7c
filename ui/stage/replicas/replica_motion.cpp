#include "ui/stage/replicas/replica_motion.h"

namespace minikafka::ui {

void ReplicaMotion::follow(std::span<const ReplicaSnapshot> replicas, const TimeState& time, Milliseconds now)
{
    constexpr Milliseconds fallTime{1'100};
    constexpr double halfWay = 0.5; // Where a message waits while time is paused.
    const int speed = time.isPaused ? 0 : time.speedPercent;
    for (const auto& [replica, strip] : replicas) {
        Follower& follower
            = m_followers.try_emplace(replica.broker.id, Follower{replica.trips, replica.cuts}).first->second;
        if (std::exchange(follower.cuts, replica.cuts) < replica.cuts)
            follower.fall = {0, 1, now, fallTime};

        const bool isNew = std::exchange(follower.trips, replica.trips) != replica.trips || follower.speedPercent < 0;
        const bool hasOtherSpeed = std::exchange(follower.speedPercent, speed) != speed;
        const double from = isNew ? 0 : follower.trip.at(now);
        if (replica.phase == FetchPhase::Idle || replica.phase == FetchPhase::Waiting)
            follower.trip = {};
        else if ((isNew || hasOtherSpeed) && speed == 0)
            follower.trip = {from, std::max(from, halfWay), now, Glide::duration};
        else if (isNew || hasOtherSpeed)
            follower.trip
                = {from, 1, now, std::chrono::round<Milliseconds>(replica.tripTime * (1 - from) * 100 / speed)};
    }
}

ReplicaMotion::Frame ReplicaMotion::frameOf(int broker, Milliseconds now) const
{
    const auto found = m_followers.find(broker);
    return found == m_followers.end() ? Frame{} : Frame{found->second.trip.at(now), found->second.fall.at(now)};
}

bool ReplicaMotion::isMoving(Milliseconds now) const
{
    return std::ranges::any_of(m_followers, [now](const auto& entry) {
        return entry.second.trip.at(now) != entry.second.trip.to || entry.second.fall.at(now) < 1;
    });
}

} // namespace minikafka::ui
