// What the window says about a broker's copy of a partition, and in which colour.
#pragma once

#include "core/kafka/api/snapshot.h"
#include "ui/kit/theme.h"

namespace minikafka::ui {

struct Remark {
    QString text;
    QColor colour;
};

/// "leader", "follower, in sync", "stopped, out of sync".
[[nodiscard]] Remark roleOf(const BrokerInfo& broker, const PartitionInfo& partition, const Colours& colours);
/// What a follower is doing: "fetches from 7". Empty if there is nothing to say.
[[nodiscard]] Remark errandOf(const ReplicaInfo& copy, const Colours& colours);
/// "out of sync in 7 s", "has cut 7–9". Likewise.
[[nodiscard]] Remark warningOf(const ReplicaInfo& copy, const Colours& colours);
/// "epoch 1 · 3 in sync, min 2".
[[nodiscard]] Remark standingOf(const TopicSnapshot& topic, const Colours& colours);

/// For tooltips and screen readers.
[[nodiscard]] QString describeCopy(const ReplicaInfo& copy, const PartitionInfo& partition);
[[nodiscard]] QString describeCopiedRecord(const ReplicaSnapshot& copy, const PartitionInfo& partition, Offset offset);

/// The highest log end among the copies.
[[nodiscard]] Offset furthestEnd(const TopicSnapshot& topic);

} // namespace minikafka::ui
