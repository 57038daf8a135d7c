// The stage as a picture for slides, without hints or controls.
#pragma once

#include "ui/stage/panel/stage_panel.h"

namespace minikafka::ui {

/// The image is at least 2,000 pixels wide.
[[nodiscard]] QImage stageImage(const StripView& view);
[[nodiscard]] QByteArray stageSvg(const StripView& view);

/// Actions that copy and save the view on stage, as PNG and as SVG. `failed` is called if a file cannot be saved.
[[nodiscard]] QList<QAction*> pictureActions(StagePanel& stage, WindowModel& model,
                                             const std::function<void(const QString&)>& failed);

} // namespace minikafka::ui
