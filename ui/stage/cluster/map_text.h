// What the cluster map says in words.
#pragma once

#include "ui/stage/cluster/map.h"

namespace minikafka::ui {

/// "3 brokers · 2 topics · 5 under-replicated partitions".
[[nodiscard]] QString summaryOf(const ClusterMap& map);

/// A client's name, or "12 more producers".
[[nodiscard]] QString nameOf(const MapBox& box, bool isProducer);
/// The line under that name, from the longest text to the shortest.
[[nodiscard]] QStringList detailsOf(const MapBox& box, bool isProducer);
[[nodiscard]] QString nameOf(const MapGroupBox& box, const ClusterMap& map);
/// "lag 5" or "no commit". Empty for the consumers that are in no group.
[[nodiscard]] QString lagOf(const MapGroupBox& box, bool isHidden);
/// What a folded group says in place of its cards.
[[nodiscard]] QString membersOf(const MapGroupBox& box);

[[nodiscard]] QString toolTipOf(const MapFrame& frame, QPointF at);
/// The whole map, for a screen reader.
[[nodiscard]] QString describeMap(const MapFrame& frame);

} // namespace minikafka::ui
