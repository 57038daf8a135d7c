#include "ui/stage/replicas/replica_rows.h"

namespace minikafka::ui {
namespace {

/// The card stands left of `row`.
CardLayout cardBeside(const QRectF& row, double unit)
{
    CardLayout card;
    card.frame = {unit, row.top(), row.left() - (9 * unit), row.height()};
    card.isLow = row.height() < 39 * unit;
    const double buttons = std::min((card.isLow ? row.height() - (4 * unit) : row.height() * 0.47), 24 * unit);
    const double words = card.isLow ? 0 : 15 * unit;
    const double top = row.center().y() - ((buttons + words) / 2);
    const auto at = [&](double left, double width) { return QRectF(left * unit, top, width * unit, buttons); };
    card.name = at(9, 66);
    if (card.isLow) {
        card.role = at(22, 96);
        card.stop = at(119, 40);
        card.more = at(161, 17);
    } else {
        card.role = {9 * unit, top + buttons, 146 * unit, words};
        card.isolate = at(76, 55);
        card.stop = at(134, 43);
        card.more = {155 * unit, top + buttons + (2 * unit), 22 * unit, words - unit};
    }
    return card;
}

} // namespace

std::vector<ReplicaRow> replicaRows(const Strip& partition, std::span<const ReplicaSnapshot> replicas,
                                    const ReplicaMotion& motion, Milliseconds now)
{
    std::vector<ReplicaRow> rows;
    const double gap = replicaRowGap * partition.unit;
    for (const auto& [info, contents] : replicas) {
        const double pitch = (partition.rect.height() + gap) / static_cast<double>(replicas.size());
        Strip strip = partition;
        strip.replica = &info;
        strip.contents = &contents;
        strip.rect.translate(0, static_cast<double>(rows.size()) * pitch);
        strip.rect.setHeight(pitch - gap);
        if (partition.log.leader != info.broker.id) // Consumers read from the leader.
            strip.read = {};
        if (strip.selectedOffset >= info.agreedEnd || strip.selectedOffset < info.offsets.first)
            strip.selectedOffset.reset(); // This replica does not have the selected record.
        rows.push_back({strip, cardBeside(strip.rect, strip.unit), motion.frameOf(info.broker.id, now)});
    }
    return rows;
}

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
            follower.trip = {from, std::max(from, halfWay), now, Glide::usualDuration};
        else if (isNew || hasOtherSpeed)
            follower.trip
                = {from, 1, now, std::chrono::round<Milliseconds>(replica.tripTime * (1 - from) * 100 / speed)};
    }
}

bool ReplicaMotion::isMoving(Milliseconds now) const
{
    return std::ranges::any_of(m_followers, [now](const auto& entry) {
        return entry.second.trip.at(now) != entry.second.trip.to || entry.second.fall.at(now) < 1;
    });
}

} // namespace minikafka::ui
