// The stage as a picture for slides: the strip and the lanes, without hints or controls.
#pragma once

#include "ui/stage/partitions/board_view.h"
#include "ui/stage/topic/stage_view.h"

namespace minikafka::ui {

/// At least 2,000 pixels wide.
[[nodiscard]] QImage stageImage(const StageView& stage);
[[nodiscard]] QByteArray stageSvg(const StageView& stage);
[[nodiscard]] QImage stageImage(const BoardView& board);
[[nodiscard]] QByteArray stageSvg(const BoardView& board);

/// Copy and save whichever is on stage, as PNG and as SVG. `failed` is told if a file cannot be saved.
[[nodiscard]] QList<QAction*> pictureActions(StageView& stage, WindowModel& model,
                                             const std::function<void(const QString&)>& failed,
                                             BoardView* board = nullptr);

} // namespace minikafka::ui
