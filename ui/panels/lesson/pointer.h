// Draws a ring around each control that the lesson's first unmet goal needs.
#pragma once

#include "ui/model/window_model.h"

namespace minikafka::ui {

void pointAtNeededControls(WindowModel& model, QWidget* window);
/// The accessible name of the widget that a goal means by `control`.
[[nodiscard]] QString widgetNameOf(std::string_view control);

} // namespace minikafka::ui
