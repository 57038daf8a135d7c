// What a view draws and says about the transactions in a strip.
#pragma once

#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

[[nodiscard]] QColor colourOf(BatchStanding standing, const Colours& colours);

/// A bracket in `row` over each transaction, with the word "committed", "aborted" or "open".
void paintTransactions(const Canvas& canvas, const Strip& strip, const QRectF& row);

/// A sentence for a tooltip. Empty if that offset is neither in a transaction nor a marker.
[[nodiscard]] QString describeTransactional(const StripSnapshot& contents, Offset offset);

} // namespace minikafka::ui
