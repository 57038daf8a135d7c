// What the window says about the replicas of a partition, and in which colour.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

struct Remark {
    QString text;
    QColor colour;
};

/// "leader", "follower, in ISR", "stopped, not in ISR".
[[nodiscard]] Remark roleOf(const BrokerInfo& broker, const PartitionInfo& partition, const Colours& colours);
/// What a follower is doing: "asks for offset 7". Empty if there is nothing to say.
[[nodiscard]] Remark activityOf(const ReplicaInfo& replica, const Colours& colours);
/// "drops out in 7 s", "has cut 7–9". Empty if all is well.
[[nodiscard]] Remark warningOf(const ReplicaInfo& replica, const Colours& colours);
/// "epoch 1 · ISR 1,2,3 · min 2".
[[nodiscard]] Remark leadershipOf(const PartitionInfo& partition, int minInSync, const Colours& colours);
/// The line under the replicas: why the partition is offline, or the answer to the last write. Usually it is empty.
[[nodiscard]] Remark footnoteOf(const ViewSnapshot& view, bool isPaused, bool isPresented, const Colours& colours);

/// For tooltips and screen readers.
[[nodiscard]] QString describeReplica(const ReplicaInfo& replica, const PartitionInfo& partition);
[[nodiscard]] QString describeReplicaCell(const Strip& strip, Offset offset);

} // namespace minikafka::ui
