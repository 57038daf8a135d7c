// What the stage says, in words, about one offset.
#pragma once

#include "core/kafka/api/snapshot.h"

#include <QString>

namespace minikafka::ui {

/// What the last compaction did to `offset`, if it removed it.
[[nodiscard]] const Removal* removalOf(const TopicSnapshot& topic, Offset offset);
[[nodiscard]] bool isDamaged(const TopicSnapshot& topic, Offset offset);
/// For an offset below the high watermark that has no record.
[[nodiscard]] QString whyNoRecord(const TopicSnapshot& topic, Offset offset);
/// These are empty where there is none.
[[nodiscard]] QString describeSegmentAt(const TopicSnapshot& topic, Offset offset);
[[nodiscard]] QString describeBatchAt(const TopicSnapshot& topic, Offset offset);

} // namespace minikafka::ui
