// The one painter of flags. A solid flag is a committed offset, a hollow flag is a consumer's position, and a dashed
// flag stands where a group with no commit would start.
#pragma once

#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

[[nodiscard]] Flag commitFlag(const Strip& strip, const std::string& group, std::optional<Offset> committed,
                              bool isCommitLost, const QColor& colour);
/// A share group's start offset. It looks and moves like a commit.
[[nodiscard]] Flag startFlag(const Strip& strip, const std::string& group, std::optional<Offset> start,
                             const QColor& colour);
[[nodiscard]] Flag positionFlag(const Strip& strip, const std::string& group, Offset position, const QColor& colour);

/// Stands a flag at offset `at`, which has a fraction while the flag glides. The banner is as high as `room`, and
/// stays inside it.
void placeFlag(Flag& flag, const Strip& strip, double at, const QRectF& room);
/// The same for a strip with no room for banners. The flag becomes a pin, which can be grabbed all the way up `room`.
void placePin(Flag& flag, const Strip& strip, double at, const QRectF& room);

/// Shows the lag as a length: a bar at height `y`, from a committed flag to the high watermark.
void paintLagBar(const Canvas& canvas, const Strip& strip, const Flag& committed, double y);
/// The line from the cells down to `bottom`. It is painted separately, so that it can pass behind other banners.
void paintPole(const Canvas& canvas, const Strip& strip, const Flag& flag, double bottom, double opacity = 1);
/// The banners and pins of all the strip's flags.
void paintFlags(const Canvas& canvas, const Strip& strip);

} // namespace minikafka::ui
