#include "ui/stage/replicas/copy_motion.h"

namespace minikafka::ui {

double CopyMotion::Course::at(Milliseconds now) const
{
    if (now >= started + duration)
        return to;
    return from + ((to - from) * static_cast<double>((now - started).count()) / static_cast<double>(duration.count()));
}

void CopyMotion::follow(std::span<const ReplicaSnapshot> copies, const TimeState& time, Milliseconds now)
{
    constexpr Milliseconds fallTime{1'100};
    constexpr double halfWay = 0.5; // Where a message waits while time is paused.
    const int speed = time.isPaused ? 0 : time.speedPercent;
    for (const auto& [copy, strip] : copies) {
        Follower& it = m_followers.try_emplace(copy.broker.id, Follower{copy.trips, copy.cuts}).first->second;
        if (std::exchange(it.cuts, copy.cuts) < copy.cuts)
            it.fall = {0, 1, now, fallTime};

        const bool isNew = std::exchange(it.trips, copy.trips) != copy.trips || it.speedPercent < 0;
        const bool hasOtherSpeed = std::exchange(it.speedPercent, speed) != speed;
        const double from = isNew ? 0 : it.trip.at(now);
        if (copy.phase == FetchPhase::Idle || copy.phase == FetchPhase::Waiting)
            it.trip = {};
        else if ((isNew || hasOtherSpeed) && speed == 0)
            it.trip = {from, std::max(from, halfWay), now, Glide::duration};
        else if (isNew || hasOtherSpeed)
            it.trip = {from, 1, now, std::chrono::round<Milliseconds>(copy.tripTime * (1 - from) * 100 / speed)};
    }
}

CopyMotion::Frame CopyMotion::frameOf(int broker, Milliseconds now) const
{
    const auto found = m_followers.find(broker);
    return found == m_followers.end() ? Frame{} : Frame{found->second.trip.at(now), found->second.fall.at(now)};
}

bool CopyMotion::isMoving(Milliseconds now) const
{
    return std::ranges::any_of(m_followers, [now](const auto& it) {
        return it.second.trip.at(now) != it.second.trip.to || it.second.fall.at(now) < 1;
    });
}

} // namespace minikafka::ui
