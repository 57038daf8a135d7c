// How a share group's record states look: as a row of cells of their own, or as badges on the cells of a strip.
#pragma once

#include "core/kafka/api/share_description.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

struct QueueLook {
    const SharePartitionInfo& queue;
    QColor colour;                       ///< The group's.
    const ShareConfig* config = nullptr; ///< If it is known, the words in the cells are more exact.
};

/// A cell for each record from the start offset on, in `row`, which is under the strip's cells.
void paintQueueCells(const Canvas& canvas, const Strip& strip, const QRectF& row, const QueueLook& look);

/// For a view with no room for that row: a ring and a badge on each of the strip's cells that is in flight.
void paintQueueBadges(const Canvas& canvas, const Strip& strip, const QueueLook& look);

/// "acquired by worker-1 for 21 s more, on the 2nd delivery", for any offset.
[[nodiscard]] QString describeQueueCell(const SharePartitionInfo& queue, Offset offset);

} // namespace minikafka::ui
