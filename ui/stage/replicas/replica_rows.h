// One frame of the replicas of a partition. Each has a row: its broker's card, its strip, and what it is doing.
//
//   +----------+
//   | Broker 1 |  [ 0 ][ 1 ][ 2 ]|[ 3 ]    log end 4
//   | Broker 2 |  [ 0 ][ 1 ][ 2 ]|         log end 3, asks for offset 3
//   +----------+                 ^ high watermark
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/glide.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// The space between two rows, in units.
inline constexpr double replicaRowGap = 6;

/// The animations of replication: how far each follower's message has travelled, and how far its truncated records have
/// fallen. The engine says when a message starts and how long it takes. This class only fills in the frames between.
class ReplicaMotion {
public:
    /// Both go from 0 to 1.
    struct Frame {
        double travelled = 1;
        double fallen = 1;
    };

    void follow(std::span<const ReplicaSnapshot> replicas, const TimeState& time, Milliseconds now);
    [[nodiscard]] Frame frameOf(int broker, Milliseconds now) const
    {
        const auto found = m_followers.find(broker);
        return found == m_followers.end() ? Frame{} : Frame{found->second.trip.at(now), found->second.fall.at(now)};
    }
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

/// The parts of a broker's card.
struct CardLayout {
    QRectF frame, name, role;
    QRectF isolate, stop, more; ///< The buttons. A low card has no room for `isolate`.
    bool isLow = false;
};

struct ReplicaRow {
    Strip strip;
    CardLayout card;
    ReplicaMotion::Frame motion;
};

/// Divides the area of `partition` into a row for each replica.
[[nodiscard]] std::vector<ReplicaRow> replicaRows(const Strip& partition, std::span<const ReplicaSnapshot> replicas,
                                                  const ReplicaMotion& motion, Milliseconds now);

/// `labels` is the line above the rows.
void paintReplicas(const Canvas& canvas, const Strip& partition, std::span<const ReplicaRow> rows, const QRectF& labels,
                   int minInSync);

} // namespace minikafka::ui
