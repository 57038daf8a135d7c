// The tooltips of the topic view, and the other words that describe it.
#pragma once

#include "ui/stage/topic/scene.h"

namespace minikafka::ui {

[[nodiscard]] QString describePoint(const Scene& scene, QPointF at);
/// The whole view, for a screen reader. `lane` is the selected group's, or null.
[[nodiscard]] QString describeView(const PartitionInfo& log, const Lane* lane,
                                   std::span<const ReplicaSnapshot> replicas);
/// The settings of a consumer that differ from the defaults: "commits after processing · skips duplicates".
[[nodiscard]] QString behaviourText(const ConsumerSettings& settings);

} // namespace minikafka::ui
