// One frame of the replicas of a partition. Each has a row: its broker's card, its strip, and what it is doing.
//
//   +----------+
//   | Broker 1 |  [ 0 ][ 1 ][ 2 ]|[ 3 ]    log end 4
//   | Broker 2 |  [ 0 ][ 1 ][ 2 ]|         log end 3, fetches from 3
//   +----------+                 ^ high watermark
#pragma once

#include "ui/kit/canvas.h"
#include "ui/stage/replicas/replica_motion.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// The space between two rows, in units.
inline constexpr double replicaRowGap = 6;

/// The parts of a broker's card.
struct CardLayout {
    QRectF frame, name, role;
    QRectF pause, stop, more; ///< The buttons. A low card has no room for `pause`.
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
