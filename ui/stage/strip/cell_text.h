// What the stage says, in words, about one offset.
#pragma once

#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// Why a compaction removed `offset`. Null if it did not, or if `compaction` is null.
[[nodiscard]] const Removal* removalOf(const CompactionReport* compaction, Offset offset);
[[nodiscard]] bool isDamaged(const StripSnapshot& contents, Offset offset);
/// Explains an offset below the high watermark that has no record.
[[nodiscard]] QString whyNoRecord(const TopicSnapshot& topic, Offset offset);

/// A value as a cell shows it: `{"amount":42}` becomes `amount:42`.
[[nodiscard]] QString cellValue(const RecordPreview& record);
/// Two more lines for a tooltip, with the key and the value. Empty if `record` is null.
[[nodiscard]] QString describeRecord(const RecordPreview* record);
/// The tooltip for the space after the last cell. `subject` is "The next record", or "The next record in P1".
[[nodiscard]] QString describeLogEnd(const PartitionInfo& log, const QString& subject, bool isAwaited);

} // namespace minikafka::ui
