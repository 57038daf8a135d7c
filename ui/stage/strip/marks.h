// What a view may draw around the cells of a strip.
#pragma once

#include "core/teaching/actors/ledger.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// The vertical line at the high watermark, from `top` to `bottom`, if it is in view. While a transaction is open, a
/// dashed line marks the last stable offset.
void paintWatermark(const Canvas& canvas, const Strip& strip, double top, double bottom);
/// Writes "high watermark 10" in `row`, beside that line, and names the dashed line too. Returns the space that the
/// words take.
QRectF paintWatermarkLabel(const Canvas& canvas, const Strip& strip, const QRectF& row);

/// Lights up the cells that have just been read.
void paintReadGlow(const Canvas& canvas, const Strip& strip);
/// A ring around the records that a group has received but has not committed. A crash would deliver them again.
/// It is dotted for an outside consumer, since we know only what that consumer fetched, not what it has read.
void paintUncommitted(const Canvas& canvas, const Strip& strip, double first, double end, const QColor& colour,
                      Qt::PenStyle style);

/// A badge under each record that a group did not process exactly once. With a `tick` colour, the others get a tick.
void paintFates(const Canvas& canvas, const Strip& strip, std::span<const LedgerRun> runs, const QColor& tick = {});

/// A bracket over each segment, in `row`. Only the active segment and that of the selected record are named, unless
/// `namesAll`.
void paintSegments(const Canvas& canvas, const Strip& strip, const QRectF& row, bool namesAll);

/// The colour of a ledger's badge. `tick` is for a record that was processed once.
[[nodiscard]] QColor fateColour(Fate fate, const QColor& tick, const Colours& colours);
/// The badge that says what happened to one record. It is at most `room` wide.
void paintFate(const Canvas& canvas, const LedgerRun& run, const QColor& tick, QPointF centre, double unit,
               double room);

} // namespace minikafka::ui
